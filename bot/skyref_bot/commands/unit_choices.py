"""What autocomplete offers for a unit, and for where it may go."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from skyref_bot.commands.panel.choices import labelled
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Suggestion
from skyref_bot.model.request import Autocomplete
from skyref_rules import referee
from skyref_rules.army.battle import Battle
from skyref_rules.army.unit import Enlisted
from skyref_rules.board import geometry
from skyref_rules.board.plane import xy
from skyref_rules.board.state import COMPASS, Piece
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import DETAIL, suggestions
from skyref_rules.movement.route_reading import read_route
from skyref_rules.play.fields import Side
from skyref_rules.play.menu import Choice
from skyref_rules.play.moves import Move

_MOST = 25
_ACTORS = ("attacker", "shooter", "entity", "stand", "unit")
"""Options that name who acts, from whom a target's distance is measured."""
_TAKE_THE_DEAD = ("army show", "army edit", "army remove")
_NEAR_ENOUGH_TO_CLIMB = 3
_MOST_MOVERS_TRIED = 12
_VERBS = {
    "shoot": ("Shoot",),
    "swoop": ("Swoop",),
    "charge": ("Charge",),
    "chronopia strike": ("Strike",),
    "island attack": ("Attack",),
    "triumph combat": ("Fight", "Shoot"),
}
"""For each command that attacks, the verbs of the offers that it stands for."""


def unit_choices(typing: Autocomplete, game: Game, side: Side, *, several: bool) -> list[Suggestion]:
    """The likely side first, and only that side until something is typed. In a list, the last name is completed."""
    if (targets := _attack_targets(typing, game)) is not None:
        return targets
    *chosen, text = map(str.strip, typing.text.split(",") if several else [typing.text])
    battle: Battle[Any] = game.battle
    seat, origin = game.seat_of(typing.person.id), _actor(typing, game)

    def unlikely(owner: int) -> bool:
        return seat is not None and side != "any" and (owner == seat) != (side == "own")

    def sensible(unit: Enlisted) -> bool:
        return (not unit.destroyed or typing.command in _TAKE_THE_DEAD) and bool(text or not unlikely(unit.seat))

    units = {label: unit for label, unit in battle.labels().items() if sensible(unit) and label not in chosen}
    coded = [label for label, unit in units.items() if unit.code.casefold() == text.casefold()]
    labels = coded or suggestions(text, units)
    labels.sort(key=lambda label: (unlikely(units[label].seat), _how_far(origin, battle.piece(units[label]))))
    if several:
        bands = {label: each for label, each in _warbands(battle, chosen).items() if text or not unlikely(each)}
        whole = [label for label in suggestions(text, bands) if label not in chosen and not coded]
        seats = bands | {label: units[label].seat for label in labels}
        labels = sorted([*whole, *labels], key=lambda label: unlikely(seats[label]))
        # Discord puts the label back in the box, where detail would be in the way of the next name.
        return [Suggestion(value, value) for value in (", ".join([*chosen, label]) for label in labels[:_MOST])]
    return [Suggestion(label + _detail(game, units[label], origin), label) for label in labels[:_MOST]]


def _attack_targets(typing: Autocomplete, game: Game) -> list[Suggestion] | None:
    """The legal ones, once the attacker is named. None where the players may know better than the referee."""
    seat, attackers = game.seat_of(typing.person.id), _named_by(typing, game, _ACTORS)
    if typing.command not in _VERBS or typing.option not in ("target", "enemy") or seat is None or len(attackers) != 1:
        return None
    legal = _legal_targets(game, seat, attackers[0].id, typing.command, typing.text)
    # A name that is typed out can still be sent, to be refused with the reason and perhaps overridden.
    return legal if legal or (game.match.refereed and game.battle.board) else None


def _warbands(battle: Battle[Any], chosen: Sequence[str]) -> dict[str, int]:
    """The seat of each warband of several that has no member chosen, by a name that is its alone."""
    bands = [band for band in battle.warbands() if len(band.standing) > 1]
    uses = Counter(band.name for band in bands)
    bands = [band for band in bands if set(chosen).isdisjoint(unit.name for unit in band.members)]
    return {f"{band.name} (P{band.seat + 1})" if uses[band.name] > 1 else band.name: band.seat for band in bands}


def _actor(typing: Autocomplete, game: Game) -> Piece | None:
    movers = _named_by(typing, game, [option for option in _ACTORS if option != typing.option])
    return game.battle.board.piece(movers[0].id) if movers and game.battle.board else None


def _named_by(typing: Autocomplete, game: Game, options: Sequence[str]) -> list[Enlisted]:
    """The units in the first of some other options that has been filled in."""
    battle: Battle[Any] = game.battle
    typed = next((typing.others[option] for option in options if typing.others.get(option)), "")
    try:
        return battle.find_all(typed, own=game.seat_of(typing.person.id))
    except Unreadable:
        return []


def _how_far(origin: Piece | None, piece: Piece | None) -> float:
    """Near enough to edge to edge for putting things in order."""
    return math.dist(xy(origin.at), xy(piece.at)) - float(piece.base.width) / 2 if origin and piece else math.inf


def _detail(game: Game, unit: Enlisted, origin: Piece | None) -> str:
    battle: Battle[Any] = game.battle
    piece = battle.piece(unit)
    gap = battle.length(round(geometry.gap(origin, piece), 1)) if origin and piece else ""
    about = ", ".join(filter(None, [game.names[unit.seat], unit.condition(), *unit.marks]))
    return "".join(DETAIL + part for part in (gap, unit.code, about) if part)


def route_choices(typing: Autocomplete, game: Game) -> list[Suggestion]:
    """What is typed if it can be read, and then ways to finish its last leg, with the nearest enemies first."""
    battle: Battle[Any] = game.battle
    seat, movers = game.seat_of(typing.person.id), _named_by(typing, game, ["unit"])
    parts = re.fullmatch(r"(.*\bthen )?([0-9.]+\"? ?)?(.*)", typing.text, re.DOTALL)
    if seat is None or parts is None:
        return []
    earlier, distance, word = parts[1] or "", (parts[2] or "").strip(), parts[3]
    legs = list(_legs(battle, seat, movers, with_distance=bool(distance)))
    fitting = suggestions(word, legs) if word else legs
    texts = [earlier + f"{distance} {leg}".strip() for leg in fitting[:_MOST]]
    readable = [text for text in texts if _readable(text, battle, seat)]
    if 0 < len(movers) <= _MOST_MOVERS_TRIED:
        # If none is allowed, the cause is not the way: perhaps run: is still to be typed.
        readable = [text for text in readable if _allowed(text, game, seat, movers)] or readable
    typed = [typing.text] if _readable(typing.text, battle, seat) else []
    return [Suggestion(text, text) for text in dict.fromkeys([*typed, *readable])]


def _legs(battle: Battle[Any], seat: int, movers: Sequence[Enlisted], *, with_distance: bool) -> Iterator[str]:
    origin = battle.piece(movers[0]) if movers else None
    placed = sorted(battle.placed(), key=lambda found: _how_far(origin, found[1]))
    enemies = [unit for unit, _ in placed if unit.seat != seat]
    bands = list(dict.fromkeys(battle.warband_of(unit).name for unit in enemies))
    yield from (f"toward {name}" for name in bands[:4])
    if not with_distance:
        yield from (f"contact {unit.name}" for unit in enemies[:3])
    yield from ("forward", *sorted(COMPASS, key=len), "back")
    yield from (f"away from {name}" for name in bands[:2])
    if origin and battle.board and not with_distance:
        if origin.base.depth:
            yield from (f"wheel {side} {angle}" for angle in (45, 90) for side in ("left", "right"))
        around = geometry.bounds_around([origin], _NEAR_ENOUGH_TO_CLIMB)
        under = geometry.under(battle.board, origin)
        for terrain in geometry.within(battle.board.terrain, around):
            if terrain.is_built:
                yield "climb down" if terrain in under else f"climb {terrain.name}"
    yield from (f"toward {name}" for name in bands[4:])


def _readable(text: str, battle: Battle[Any], seat: int) -> bool:
    with suppress(Unreadable):
        return bool(read_route(text, battle, seat))
    return False


def _allowed(text: str, game: Game, seat: int, movers: Sequence[Enlisted]) -> bool:
    move = Move(units=tuple(unit.id for unit in movers), route=read_route(text, game.battle, seat))
    with suppress(Unreadable):
        return referee.check(game.position, seat, move).allowed
    return False


def _legal_targets(game: Game, seat: int, attacker: int, command: str, text: str) -> list[Suggestion]:
    """Those that the panel would offer."""
    menu = referee.menu(game.position, seat, referee.Circumstances(game.entries + 1)).of([attacker])
    names = {unit.id: name for name, unit in game.battle.labels().items()}
    fitting = set(suggestions(text, names.values())) if text else set(names.values())
    wanted = {unit for unit, name in names.items() if name in fitting}
    found: list[Choice] = []
    for verb in _VERBS[command]:
        found += menu.page(verb, 0, _MOST, among=wanted)[0]
    return [_suggestion(choice, names[choice.offer.target]) for choice in found if choice.offer.target is not None]


def _suggestion(choice: Choice, name: str) -> Suggestion:
    """Discord may send the label in place of the value, so it has to start with the name alone."""
    label = labelled(choice, name)
    return Suggestion(f"{label} · needs run:true" if getattr(choice.offer.action, "run", False) else label, name)
