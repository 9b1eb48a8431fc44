"""The command that applies each clause. A clause that is only for reference has none."""

from skyref_rules.lookup.cues import GAME_CUES

COMMAND_FOR: dict[str, str] = {
    clause: command for _, cues in GAME_CUES for command, clauses in cues.commands.items() for clause in clauses.split()
}
