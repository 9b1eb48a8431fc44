"""Every clause, reading and base-game note in one place, for the search, the settings and the docs."""

from types import ModuleType
from typing import TypeVar

from skyref_rules.chronopia import clauses as flying_clauses
from skyref_rules.chronopia import readings as flying_readings
from skyref_rules.core.basis import BaseGame, Clause, Reading
from skyref_rules.island import clauses as island_clauses
from skyref_rules.island import readings as island_readings
from skyref_rules.league import clauses as league_clauses
from skyref_rules.league import readings as league_readings
from skyref_rules.triumph import clauses as triumph_clauses
from skyref_rules.triumph import readings as triumph_readings

T = TypeVar("T")
Note = Reading | BaseGame

_NOTES_OF = {
    "chronopia": (flying_readings, league_readings),
    "triumph": (triumph_readings,),
    "island": (island_readings,),
}
SYSTEMS = tuple(_NOTES_OF)


def _constants(kind: type[T], *modules: ModuleType) -> tuple[T, ...]:
    """The modules' constants of one kind, as written, so that a new one needs no second listing."""
    return tuple(value for module in modules for value in vars(module).values() if isinstance(value, kind))


CLAUSES: dict[str, Clause] = {
    clause.id: clause for clause in _constants(Clause, flying_clauses, triumph_clauses, island_clauses, league_clauses)
}
READINGS = _constants(Reading, flying_readings, league_readings, triumph_readings, island_readings)
BASE_GAME = _constants(BaseGame, flying_readings, league_readings, triumph_readings, island_readings)


def system_of(clause: Clause) -> str:
    """The game that a clause belongs to. The league plays Chronopia."""
    prefix = clause.document.prefix
    return "chronopia" if prefix in ("flying", "league") else prefix


def notes_on(clause: Clause) -> tuple[Note, ...]:
    """The readings that go with a clause, then what it leaves to the base game."""
    notes: tuple[Note, ...] = (*READINGS, *BASE_GAME)
    return tuple(note for note in notes if clause in note.clauses)


def settings_of(system: str) -> dict[str, Note]:
    """What the players of a game may change by agreement, by the setting's name."""
    modules = _NOTES_OF[system]
    # Only the league's rules speak of dice, but every game has to choose whose are used.
    notes: tuple[Note, ...] = (
        *_constants(Reading, *modules),
        league_readings.WHOSE_DICE,
        *_constants(BaseGame, *modules),
    )
    return {note.setting.name: note for note in notes if note.setting}
