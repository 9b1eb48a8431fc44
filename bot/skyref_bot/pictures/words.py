"""A scene in words: the key to its codes, and its alt text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from string import digits

from skyref_bot.pictures.scene import Scene, Token
from skyref_rules.army.warband import stem_and_number
from skyref_rules.board.state import show_point
from skyref_rules.core.marks import player
from skyref_rules.core.words import clipped, counted, listed

LONGEST_ALT_TEXT = 1000
LONGEST_KEY = 700


def side_letter(token: Token) -> str:
    return token.code.rstrip(digits)


def codes_of(tokens: Sequence[Token], most_runs: int = 4) -> str:
    """Some of one side's codes in short, as `J1–3, 5`."""
    runs: list[list[int]] = []
    for number in sorted(int(token.code.removeprefix(side_letter(token))) for token in tokens):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    spans = [_span(run[0], run[-1]) for run in runs]
    return side_letter(tokens[0]) + ", ".join(spans[:most_runs]) + ("…" if len(spans) > most_runs else "")


def by_warband(tokens: Iterable[Token]) -> list[list[Token]]:
    bands: defaultdict[tuple[int, str], list[Token]] = defaultdict(list)
    for token in tokens:
        bands[token.seat, token.warband].append(token)
    return list(bands.values())


def key(scene: Scene) -> list[str]:
    """A line for each side, with the full name of every code in the picture, as far as there is room."""
    tokens = [*(token for token, _ in (*scene.in_window(), *scene.departed) if not token.badge.up), *scene.up]
    seats, fallen = sorted({token.seat for token in tokens}), scene.fallen
    lines = []
    for seat in seats:
        theirs = [token for token in tokens if token.seat == seat]
        runs = namesakes(token for token in theirs if token not in fallen)
        runs += namesakes(token for token in theirs if token in fallen)
        runs.sort(key=lambda run: scene.involved.isdisjoint(token.unit for token in run))
        entries = [f"{codes_of(run)} {names_in(run)}{' (fallen)' if run[0] in fallen else ''}" for run in runs]
        lines.append(f"{player(seat)}: {_as_many_as_fit(entries, LONGEST_KEY // len(seats))}")
    return lines


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def namesakes(tokens: Iterable[Token]) -> list[list[Token]]:
    """Runs in which the codes and the numbers in the names go up together."""
    runs: list[list[Token]] = []
    for token in sorted(tokens, key=lambda token: token.unit):
        if runs and _follows(token, runs[-1][-1]):
            runs[-1].append(token)
        else:
            runs.append([token])
    return runs


def _follows(token: Token, previous: Token) -> bool:
    stem, number = stem_and_number(previous.name)
    next_code = token.seat == previous.seat and token.unit == previous.unit + 1
    return next_code and number is not None and token.name == f"{stem} {number + 1}"


def names_in(run: Sequence[Token]) -> str:
    return run[0].name if len(run) == 1 else f"{run[0].name}–{stem_and_number(run[-1].name)[1]}"


def _as_many_as_fit(entries: Sequence[str], room: int) -> str:
    for count, entry in enumerate(entries):
        room -= len(entry) + len(" · ")
        if room < 0:
            return " · ".join([*entries[:count], f"{len(entries) - count} more in /army show"])
    return " · ".join(entries)


def alt_text(scene: Scene) -> str:
    """The picture in words. Long lists are cut evenly, so that no side goes unmentioned."""
    for most in (24, 12, 8, 6, 4, 3, 2, 1):
        text = " ".join(_sentences(scene, most))
        if len(text) <= LONGEST_ALT_TEXT:
            break
    return clipped(text, LONGEST_ALT_TEXT)


def _sentences(scene: Scene, most: int) -> Iterator[str]:
    board = scene.board
    part = "part of the table" if scene.cropped else "the table"
    yield f"{scene.title}. A map of {part}, which is {scene.length(board.width)} by {scene.length(board.depth)}."
    if scene.look and scene.look.caption:
        yield f"{clipped(scene.look.caption, 200).rstrip('.')}."
    moved = {move.unit for move in scene.moves}
    movers = by_warband(token for token, _ in scene.standing if token.unit in moved)
    lists = {
        "To move" if scene.planned else "Moved": [band[0].warband for band in movers],
        "Wounded": [token.name for token, _ in scene.standing if token.new_wounds],
        "Fallen": [token.name for token in scene.fallen],
        "Up": [token.name for token in scene.up],
    }
    for heading, names in lists.items():
        if names:
            yield f"{heading}: {listed((clipped(name, 32) for name in names), most=most)}."
    bands = by_warband(token for token, _ in scene.in_window())
    for seat in sorted({band[0].seat for band in bands}):
        side = [band for band in bands if band[0].seat == seat]
        more = [f"{len(side) - most} more"] if len(side) > most else []
        yield f"{clipped(scene.player(seat), 32)}: {'; '.join([_where(scene, band) for band in side[:most]] + more)}."
    if board.terrain:
        terrain = (f"{clipped(t.name, 32)} ({t.kind}, {scene.length(t.height)} high)" for t in board.terrain)
        yield f"{counted(len(board.terrain), 'piece')} of terrain: {listed(terrain, most=most)}."


def _where(scene: Scene, band: Sequence[Token]) -> str:
    token = band[len(band) // 2]
    piece = scene.board.piece(token.unit)
    assert piece is not None
    if len(band) > 1:
        near = Fraction(round(piece.at[0])), Fraction(round(piece.at[1]))
        return f"{clipped(token.warband, 32)} ({codes_of(band)}) near {show_point(near)}"
    altitude = [f"altitude {scene.length(token.badge.altitude)}"] if token.badge.altitude else []
    notes = ", ".join([token.code, *altitude, *token.badge.marks])
    return f"{clipped(token.name, 32)} ({clipped(notes, 60)}) at {show_point(piece.at)}"
