"""A picture of the board, as a file for a message."""

from collections.abc import Collection, Iterable, Sequence

from skyref_bot.model.reply import File
from skyref_bot.pictures.scene import Look, Scene, scene_of
from skyref_bot.pictures.words import alt_text
from skyref_rules.board.state import Point
from skyref_rules.position import Position


def picture(
    position: Position,
    names: Sequence[str],
    around: Point | None = None,
    look: Look | None = None,
    *,
    since: Iterable[Position] = (),
    planned: bool = False,
    attacks: Sequence[tuple[int, int]] = (),
    whole: bool = False,
    sides: Collection[int] = (),
) -> File:
    """The arguments are `scene_of`'s. For a message with a key, give one scene to both `words.key` and `drawn`."""
    scene = scene_of(
        position, names, around, look, since=since, planned=planned, attacks=attacks, whole=whole, sides=sides
    )
    return drawn(scene)


def drawn(scene: Scene) -> File:
    # Pillow is large, and most games never draw anything.
    from skyref_bot.pictures.png import draw

    return File("board.png", draw(scene), alt_text(scene))
