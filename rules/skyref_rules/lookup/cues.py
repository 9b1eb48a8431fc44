"""The search terms that the games bring. `core.cues` says how they are written."""

from skyref_rules.registry import GAMES

GAME_CUES = tuple((name, cues) for name, system in GAMES.items() for cues in system.cues)
"""Each document's terms, with the name of its game."""

CUES = {clause: written for _, cues in GAME_CUES for clause, written in cues.clauses.items()}
