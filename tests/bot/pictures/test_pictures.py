import math
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction as F
from io import BytesIO
from itertools import combinations
from typing import get_args

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from skyref_bot.pictures import lettering, png
from skyref_bot.pictures.canvas import colour_named
from skyref_bot.pictures.counters import counter_of
from skyref_bot.pictures.display_list import display_list, outline_of
from skyref_bot.pictures.png import draw, scale_of
from skyref_bot.pictures.scene import Look, Placed, Scene, Token, framed, whole_table
from skyref_bot.pictures.shapes import Polygon, Text
from skyref_bot.pictures.symbols import SYMBOLS, symbol_for
from skyref_bot.pictures.words import LONGEST_KEY, alt_text, key
from skyref_bot.web.drawing import label_scales
from skyref_rules.army.badge import Badge, Figure
from skyref_rules.board.corridor import corridor_between
from skyref_rules.board.state import Base, Board, Kind, Move, Piece, Rect, Terrain
from skyref_rules.board.tables import NAMES, ready_made
from support.boards import battle_of

UNITS = ["Archer", "Żółć", "Дракон", "龍騎兵", "🔥", "The Most Honourable Lord High Admiral " * 2]
BASES = [Base(width=1), Base(width=3), Base(width=2, depth=1)]
BADGES = [
    Badge(),
    Badge(altitude=F(15, 2), flies=True),
    Badge(marks=("Wait", "prone", "眠"), acted=True, leads=True),
    Badge(wounds=3, wounds_taken=1, troop="Bad Horse", flies=True, shows_facing=True),
]
FARM = Board(width=48, depth=36, terrain=ready_made("farmland", 48, 36))


def model(unit, name, at, seat=0, warband=None, **badge):
    token = Token(unit, f"{'JYUXVQ'[seat]}{unit}", name, seat, warband or name, "sword", Badge(**badge))
    return Placed(token, Piece(unit=unit, at=at))


def scene_with(*standing, board=FARM, **more):
    board = board.but(pieces=tuple(piece for _, piece in standing))
    return Scene(board, whole_table(board), "Turn 1", ("ana", "bo"), standing=standing, **more)


DUEL = scene_with(model(1, "Archer", (20, 8), marks=("Wait",)), model(2, "Drone 2", (20, 16), 1, altitude=F(4)))


def scattered(count, seed=0, width=48, depth=36):
    """Units of every sort on six sides, anywhere, even on top of each other."""
    luck, standing = random.Random(seed), []
    for unit in range(count):
        at, name = (F(luck.randint(0, width * 4), 4), F(luck.randint(0, depth * 4), 4)), luck.choice(UNITS)
        token, piece = model(unit, f"{name} {unit}", at, unit % 6, name)
        piece = piece.but(facing=F(luck.randrange(360)), base=luck.choice(BASES))
        standing.append(Placed(replace(token, badge=luck.choice(BADGES)), piece))
    board = Board(width=width, depth=depth, terrain=ready_made(luck.choice(NAMES), width, depth))
    moves = tuple(Move(unit=piece.unit, path=((1, 1), piece.at)) for _, piece in standing[::3])
    return replace(scene_with(*standing, board=board, moves=moves), players=UNITS)


def listed_for(scene, reader="message"):
    """The display list, and the scales that its labels were placed for."""
    scales = label_scales(scene.board) if reader == "page" else [scale_of(scene)]
    return display_list(scene, scales, any_script=reader == "page"), scales


def tags_on(scene, reader="message"):
    labels = listed_for(scene, reader)[0].labels
    return sorted(tuple(part.text for part in label.tag.parts) for label in labels if label.tag)


def pixels_of(scene, colour, seat=None):
    wanted = colour_named(colour, seat)
    found = Image.open(BytesIO(draw(scene))).convert("RGB").getcolors()
    return sum(n for n, rgb in found if all(abs(a - b) < 12 for a, b in zip(rgb, wanted, strict=True)))


@given(st.integers(0, 80), st.integers(0, 999), st.sampled_from(["page", "message", "cropped message"]))
@settings(max_examples=20)
def test_at_any_zoom_labels_cover_no_base_no_casualty_no_wall_and_no_other_label(count, seed, reader):
    scene = scattered(count, seed)
    scene = replace(scene, standing=scene.standing[count // 4 :], departed=scene.standing[: count // 4])
    if reader == "cropped message":
        scene = replace(scene, window=framed(scene.board, [(15, 15)]))
    listed, scales = listed_for(scene, reader)
    walls = [terrain for terrain in scene.board.terrain if terrain.kind == Kind.WALL]
    things = shapely.union_all([outline_of(each.footprint) for each in (*scene.board.pieces, *walls)])
    for scale in (*scales, scales[0] * 1.2, 160):
        boxes = [shapely.box(*label.covers(scale)) for label in listed.labels if label.scale <= scale]
        assert all(shapely.box(*scene.window.box).contains(box) for box in boxes)
        assert not any(box.intersects(things) for box in boxes)
        assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("reader", ["page", "message"])
def test_a_label_sits_by_its_own_warband_and_not_by_the_next(reader):
    ranks = [("Bows", 0, 4), ("Pikes", 0, 5.5), ("Orcs", 1, 7)]
    band = [
        model(10 * row + n, name, (20 + n * 1.5, y), seat)
        for row, (name, seat, y) in enumerate(ranks)
        for n in range(6)
    ]
    listed, _ = listed_for(scene_with(*band, board=Board(width=48, depth=36)), reader)
    assert len(listed.labels) == 3
    for label in listed.labels:
        nearest = min(listed.counters, key=lambda counter: math.dist(counter.at, label.pin))
        assert nearest.token.warband == label.tag.name and math.dist(nearest.at, label.pin) < 2.2


def test_a_back_rank_s_label_does_not_take_the_place_of_the_front_rank_s():
    ranks = [(f"{rank} {file}", 2 + file * 8.5, y) for rank, y in (("Back", 1), ("Front", 4)) for file in range(6)]
    spots = [(name, (x + 1.5 * n, y)) for name, x, y in ranks for n in range(5)]
    army = [model(unit, name, at) for unit, (name, at) in enumerate(spots)]
    listed, _ = listed_for(scene_with(*army, board=Board(width=72, depth=48)))
    for label in listed.labels:
        box = shapely.box(*label.covers(0))
        beside = {counter.token.warband for counter in listed.counters if box.distance(shapely.Point(counter.at)) < 1.3}
        assert not beside or label.tag.name in beside
    assert {f"Front {file}" for file in range(6)} <= {label.tag.name for label in listed.labels}


def test_a_unit_on_the_table_s_edge_or_on_a_casualty_is_still_named():
    camp, troll, victim = model(1, "Camp", (20, 0.5)), model(2, "Troll", (30, 5), 1), model(3, "Guard", (30, 5))
    hemming_in = model(4, "Wall", (20, 2), 1)
    assert tags_on(scene_with(camp, troll, hemming_in, departed=(victim,))) == [("Camp",), ("Troll",), ("Wall",)]


def test_a_small_game_is_labelled_in_full():
    assert tags_on(DUEL) == tags_on(DUEL, "page") == [("Archer", "Wait"), ("Drone 2", "4")]
    names = [label.shapes[0].text for label in listed_for(DUEL)[0].labels if not label.tag]
    assert len(names) == len(FARM.terrain) and 'Barn (3")' in names


def test_a_warband_is_named_once_and_a_member_that_differs_goes_by_its_code():
    band = [model(n, f"Archer {n}", (20 + n * 1.5, 4), 0, "Bows", marks=("Wait",)) for n in range(1, 6)]
    hurt = model(6, "Captain", (20, 4), 0, "Bows", marks=("Wait",), wounds=3, wounds_taken=1)
    assert tags_on(scene_with(*band, hurt)) == [("Bows", "Wait"), ("J6", "2/3")]


def test_a_stand_shows_its_troop_type():
    assert tags_on(scene_with(model(1, "Eagle", (20, 4), troop="Bad Horse"))) == [("Eagle", "Bad Horse")]


LONG = "The Most Honourable Company of the"
ALIKE = [
    (f"{LONG} North", f"{LONG} South"),
    (f"{LONG} Red Archers of the Realm", f"{LONG} Blue Archers of the Realm"),
    ("Ace 🔥", "Ace 💧"),
    ("龍騎兵", "弓騎兵"),
    ("🔥", "💧"),
]


@pytest.mark.parametrize("reader", ["page", "message"])
@pytest.mark.parametrize("names", ALIKE)
def test_two_warbands_never_get_the_same_label(names, reader):
    (one,), (other,) = tags_on(scene_with(model(1, names[0], (8, 4)), model(2, names[1], (38, 4))), reader)
    assert one and other and one != other


@pytest.mark.parametrize("names", ALIKE)
def test_two_players_never_get_the_same_name_under_the_map(names, monkeypatch):
    written = []
    monkeypatch.setattr(png.Canvas, "add", lambda _, shapes, *at, seat=None: written.append((seat, list(shapes))))
    draw(replace(DUEL, players=names))
    legend = {seat: shapes[-1].text for seat, shapes in written if shapes and isinstance(shapes[-1], Text)}
    assert legend[0] != legend[1] and all(lettering.drawable(legend[seat]) == legend[seat] for seat in (0, 1))


@pytest.mark.parametrize(
    ("system", "line", "symbol"),
    [
        ("chronopia", "Guard CC11 brace", "spear"),
        ("chronopia", "Spearman CC11", "spear"),
        ("chronopia", "Guard CC11", "sword"),
        ("chronopia", "Guard RC11 range9/20/27", "bow"),
        ("chronopia", "Guard CC11 rider", "horse"),
        ("chronopia", "Archer Lord SZ5", "monster"),
        ("chronopia", "Griffin SZ4 MV3/6:12", "wings"),
        ("chronopia", "Chronomancer", "wand"),
        ("chronopia", "Guard", "shield"),
        ("triumph", "Guard (Pikes)", "spear"),
        ("triumph", "Guard (Knights)", "horse"),
        ("triumph", "Guard (Knights) fly", "wings"),
        ("triumph", "Guard (Behemoths)", "monster"),
        ("triumph", "Camp", "tent"),
        ("island", "Gorgo Life40", "monster"),
        ("island", "Moth Life20 flight12", "wings"),
        ("island", "Ace (Fighter Jet)", "jet"),
        ("island", "Tank Life10 range12", "tank"),
        ("other", "Guard attack(Rifle range24 hit4+)", "gun"),
        ("other", "Guard attack(Longbow range24 hit4+)", "bow"),
        ("other", "Brute W4 attack(Maul hit3+)", "monster"),
    ],
)
def test_a_unit_s_symbol_says_what_it_is(system, line, symbol):
    assert symbol_for(battle_of(line, line, system=system).units[0]) == symbol


def test_every_figure_has_a_symbol_of_its_own():
    token, piece = model(1, "Guard", (5, 5))
    table = Board(width=10, depth=10)
    scenes = (scene_with(Placed(replace(token, symbol=figure), piece), board=table) for figure in get_args(Figure))
    assert len(set(map(draw, scenes))) == len(get_args(Figure)) and set(get_args(Figure)) <= set(SYMBOLS)


@pytest.mark.parametrize(("wounds", "taken"), [(3, 2), (40, 10), (999, 1)])
def test_the_wound_ring_is_red_for_the_share_that_is_lost(wounds, taken):
    shapes = counter_of(model(1, "Griffin", (5, 5), wounds=wounds, wounds_taken=taken)).shapes
    lost, left = (
        sum(shapely.Polygon(shape.points).area for shape in shapes if isinstance(shape, Polygon) and shape.fill == fill)
        for fill in ("lost", "left")
    )
    assert lost > 0 and lost / (lost + left) == pytest.approx(taken / wounds, abs=0.03)


def test_a_shadow_falls_further_the_higher_its_model_flies():
    on_foot, *aloft = (counter_of(model(1, "Hawk", (5, 5), altitude=F(up))).shadow for up in (0, 1, 4, 12))
    falls = [math.hypot(*shadow.at) for (shadow,) in aloft]
    assert falls == sorted(set(falls)) and not on_foot


@pytest.mark.parametrize("base", BASES)
def test_a_model_under_a_flyer_still_shows_and_both_are_named(base):
    token, piece = model(2, "Drone", (20, 8), 1, altitude=F(4))
    flyer, table = Placed(token, piece.but(base=base)), Board(width=24, depth=18)
    scene = scene_with(model(1, "Archer", (20, 8)), flyer, board=table)
    [ring] = listed_for(scene)[0].pointers
    assert (ring.seat, ring.shapes[-1].at, ring.shapes[-1].radius) == (0, (20, -8), 0.5)
    assert tags_on(scene) == [("Archer",), ("Drone", "4")]
    assert not listed_for(scene_with(model(1, "Archer", (16, 8)), flyer, board=table))[0].pointers


def test_a_name_that_the_font_lacks_is_drawn_as_its_code_and_the_key_has_it_whole():
    scene = scene_with(model(7, "龍騎兵", (20, 4)), model(8, "Red 龍", (30, 4)))
    assert tags_on(scene) == [("J7",), ("J8",)]
    assert key(scene) == ["⟦player 1⟧: J7 龍騎兵 · J8 Red 龍"]


def test_the_key_joins_numbered_names_and_stays_short():
    band = [model(n + 10, f"Archer {n}", (20 + n, 4)) for n in (1, 2, 3, 5)]
    assert key(scene_with(*band)) == ["⟦player 1⟧: J11–13 Archer 1–3 · J15 Archer 5"]
    assert len("\n".join(key(scattered(1000)))) < LONGEST_KEY + 6 * 40


def test_no_two_sides_differ_by_colour_alone():
    counters = [counter_of(model(1, "Guard", (5, 5), seat)) for seat in range(6)]
    looks = {(sum(colour_named("fill", seat)) > 384, counter.shapes) for seat, counter in enumerate(counters)}
    assert len(looks) == 6


@pytest.mark.parametrize(
    ("text", "shown"),
    [("Żółć Nguyễn Дракон Δράκος",) * 2, ("🔥 Ace\n🔥", "Ace"), ("Ａce", "Ace"), ("Red 龍騎兵", "J1"), ("🔥", "J1")],
)
def test_missing_letters_never_become_boxes(text, shown):
    assert lettering.drawable(text, "J1") == shown


def test_a_look_marks_what_blocks_it():
    between = corridor_between(*DUEL.board.pieces, FARM.terrain, [])
    look = replace(DUEL, look=Look(between.outline, ("Yard wall",), "Hard cover. " * 30))
    assert pixels_of(look, "harm") > 200 and not pixels_of(DUEL, "harm")


def test_moves_attacks_the_fallen_and_the_tray_are_drawn():
    moved = replace(DUEL, moves=(Move(unit=2, path=((30, 3), (30, 10), (20, 16))),))
    made, planned = (listed_for(scene)[0].trails[0].shapes for scene in (moved, replace(moved, planned=True)))
    assert made[0].fill == "wake" and planned[0].dash
    assert pixels_of(moved, "line", 1) > pixels_of(DUEL, "line", 1) + 100
    assert pixels_of(replace(DUEL, attacks=((1, 2),)), "harm") > 100
    assert pixels_of(replace(DUEL, departed=(model(3, "Ogre", (30, 4)),)), "harm") > 100
    assert (
        pixels_of(replace(DUEL, up=(model(3, "Eagle", (0, 0), up=True).token,)), "air-ink")
        > pixels_of(DUEL, "air-ink") + 100
    )


EVERY_KIND = tuple(Terrain(name="龍", kind=kind, shape=Rect(low=(1, 1), high=(5, 5)), height=1) for kind in Kind)


@pytest.mark.parametrize(
    "scene",
    [
        scene_with(board=Board(width=1, depth=1)),
        scene_with(board=FARM.but(terrain=EVERY_KIND)),
        scattered(5, width=240, depth=2),
        scattered(5, width=2, depth=240),
        replace(scattered(300), up=tuple(token for token, _ in scattered(90).standing)),
        replace(DUEL, look=Look((), (), "They touch."), window=framed(FARM, [(900, -5)])),
    ],
    ids=["bare", "every kind", "wide", "deep", "crowded", "touching"],
)
def test_any_scene_is_a_small_png_with_alt_text(scene):
    file = draw(scene)
    assert Image.open(BytesIO(file)).format == "PNG" and len(file) < 500_000
    assert 0 < len(alt_text(scene)) <= 1000


def test_threads_draw_the_same_bytes():
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(draw, [DUEL] * 3))) == 1


def test_alt_text_says_who_is_where_and_leaves_out_no_side():
    assert 'ana: Archer (J1, Wait) at 20,8. bo: Drone 2 (Y2, altitude 4") at 20,16.' in alt_text(DUEL)
    crowd = alt_text(replace(scattered(300), players="uvwxyz"))
    assert all(f" {player}: " in crowd for player in "uvwxyz")


def test_staging_a_scene_does_not_load_pillow():
    script = "import sys, skyref_bot.pictures.picture; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
