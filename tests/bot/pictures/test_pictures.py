import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction as F
from io import BytesIO
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from skyref_bot.pictures import lettering, style
from skyref_bot.pictures.codes import codes
from skyref_bot.pictures.counters import counters, inscriptions
from skyref_bot.pictures.drawing import draw
from skyref_bot.pictures.labels import lay_out
from skyref_bot.pictures.scene import Look, Scene, Token, alt_text
from skyref_bot.pictures.view import View
from skyref_rules.board.corridor import corridor
from skyref_rules.board.placing import formation
from skyref_rules.board.state import Base, Board, Move, Piece
from skyref_rules.board.tables import NAMES, ready_made

UNITS = ["Archer", "Żółć", "Дракон", "龍騎兵", "🔥", "The Most Honourable Lord High Admiral " * 2]
BASES = [Base(width=1), Base(width=3), Base(width=2, depth=1)]
DUEL = Scene(
    Board(
        width=48,
        depth=36,
        terrain=ready_made("farmland", 48, 36),
        pieces=(Piece(unit=1, at=(20, 8)), Piece(unit=2, at=(20, 16))),
    ),
    (Token(1, "Archer", 0, note="Wait"), Token(2, "Drone 2", 1, altitude=F(4))),
    ("ana", "bo"),
    "Turn 1",
)


def scattered(count, seed=0, width=48, depth=36, seats=6):
    """Units of every sort, anywhere, even on top of each other."""
    luck = random.Random(seed)
    pieces, tokens = [], []
    for unit in range(count):
        at = F(luck.randint(0, width * 4), 4), F(luck.randint(0, depth * 4), 4)
        pieces.append(Piece(unit=unit, at=at, facing=luck.randrange(360), base=luck.choice(BASES)))
        altitude, note = luck.choice([None, None, F(15, 2)]), luck.choice(["", "", "Wait"])
        tokens.append(Token(unit, f"{luck.choice(UNITS)} {unit}", unit % seats, altitude, note, unit % 2 == 0))
    terrain = ready_made(luck.choice(NAMES), width, depth)
    board = Board(width=width, depth=depth, terrain=terrain, pieces=pieces)
    return Scene(board, tuple(tokens), UNITS[:seats], "A brawl")


def laid_out(scene):
    view = View.of(scene)
    shown = counters(scene, view)
    written = inscriptions(shown)
    return view, shown, written, lay_out(scene, view, shown, written)


def shows(scene, colour):
    wanted = ImageColor.getrgb(colour)
    found = Image.open(BytesIO(draw(scene))).convert("RGB").getcolors()
    return any(n > 200 and all(abs(a - b) < 10 for a, b in zip(rgb, wanted, strict=True)) for n, rgb in found)


@given(st.integers(0, 80), st.integers(0, 999), st.sampled_from([None, (F(5), F(30))]))
@settings(max_examples=25)
def test_labels_overlap_neither_each_other_nor_a_base(count, seed, around):
    view, shown, written, labels = laid_out(replace(scattered(count, seed), around=around))
    boxes = [label.box for label in (*labels.units, *labels.terrain)]
    assert all(view.box.holds(box) for box in boxes)
    assert not any(box.meets(counter.extent) for box in boxes for counter in shown)
    assert not any(a.meets(b) for a, b in combinations(boxes + [words.box for words in written.values()], 2))
    groups = [*(label.group for label in labels.units), *labels.unlabelled]
    assert sum(map(len, groups)) == len(shown)


def test_a_small_game_is_labelled_in_full():
    *_, labels = laid_out(DUEL)
    assert {(label.tag.name, label.tag.altitude, label.tag.note) for label in labels.units} == {
        ("Archer", "", "Wait"),
        ("Drone 2", "4", ""),
    }
    assert len(labels.terrain) == len(DUEL.board.terrain)
    assert 'Barn · 3"' in [label.text for label in labels.terrain]


def test_a_warband_shares_a_tag_and_each_model_has_its_code():
    band = formation(DUEL.board, [(unit, BASES[0]) for unit in range(8)], (F(24), F(5)), F(0))
    tokens = tuple(Token(unit, f"Archer {unit + 1}", 0) for unit in range(8))
    _, _, written, labels = laid_out(replace(DUEL, board=DUEL.board.but(pieces=band), tokens=tokens))
    assert [label.tag.name for label in labels.units] == ["Archer"]
    assert sorted(words.text for words in written.values()) == [f"A{number}" for number in range(1, 9)]


def test_codes_are_unique_on_a_side():
    names = ["Spear 1", "Spear 2", "Sword", "S", "S1", "1", "龍", "虎", *(f"Sa{'a' * n}" for n in range(40))]
    found = codes(Token(unit, name, 0) for unit, name in enumerate(names))
    assert len(set(map(str, found.values()))) == len(names)


def test_no_two_sides_differ_by_colour_alone():
    looks = {(ImageColor.getcolor(side.fill, "L") > 128, side.rim) for side in map(style.side, range(6))}
    assert len(looks) == 6


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Żółć Nguyễn Дракон Δράκος", "Żółć Nguyễn Дракон Δράκος"),
        ("🔥 Ace\n🔥", "Ace"),
        ("Ａce", "Ace"),
        ("Red 龍騎兵", "Red ?"),
        ("龍騎兵", "Unit"),
    ],
)
def test_missing_letters_never_become_boxes(text, shown):
    assert lettering.drawable(text, "Unit") == shown


def test_a_look_zooms_to_its_corridor_and_marks_what_blocks_it():
    between = corridor(*DUEL.board.pieces, DUEL.board.terrain, [])
    look = replace(DUEL, look=Look(between.outline, ("Yard wall",), "Hard cover. " * 30))
    assert View.of(look).scale > 3 * View.of(DUEL).scale
    assert shows(look, style.BLOCKED) and not shows(DUEL, style.BLOCKED)


def test_the_last_move_and_the_tray_are_drawn():
    moved = DUEL.board.but(last_move=Move(unit=2, path=((30, 3), (30, 10), (20, 16))))
    assert shows(replace(DUEL, board=moved), style.MOVE)
    assert shows(replace(DUEL, up=(Token(3, "Eagle", 0),)), style.SKY)


@pytest.mark.parametrize(
    "scene",
    [
        Scene(Board(width=1, depth=1), (), (), ""),
        scattered(5, width=240, depth=2),
        scattered(5, width=2, depth=240),
        replace(scattered(300), up=scattered(90).tokens),
        replace(DUEL, look=Look((), (), "They touch."), around=(F(900), F(-5))),
    ],
    ids=["bare", "wide", "deep", "crowded", "touching"],
)
def test_any_scene_is_a_small_png_with_alt_text(scene):
    png = draw(scene)
    assert Image.open(BytesIO(png)).format == "PNG" and len(png) < 400_000
    assert 0 < len(alt_text(scene)) <= 1000


def test_threads_draw_the_same_bytes():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(draw, [DUEL] * 3))) == 1


def test_alt_text_says_who_is_where_and_leaves_out_no_side():
    assert 'ana: Archer at 20,8 (Wait). bo: Drone 2 at 20,16, altitude 4".' in alt_text(DUEL)
    crowd = alt_text(replace(scattered(300), players="uvwxyz"))
    assert all(f" {player}: " in crowd for player in "uvwxyz")


def test_describing_a_scene_loads_neither_pillow_nor_shapely():
    script = "import sys, skyref_bot.pictures.scene; sys.exit(len({'PIL', 'shapely'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
