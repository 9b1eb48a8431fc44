"""Everything that a player's habit or a host's script could depend on, as plain strings."""

import typer

from skyref_bot.cli import app
from skyref_bot.commands.table import TABLE
from skyref_bot.config import Config
from skyref_rules.rulebook import CLAUSES, SYSTEMS, settings_of


def interface():
    offered, required = [], []
    for name, spec in TABLE.items():
        offered.append(f"/{name}")
        for option in spec.options.values():
            offered += [f"/{name} {option.name}:{value}" for value in (f"<{option.kind}>", *option.choices)]
            required += [f"/{name} {option.name}:"] * option.required
    for name, command in typer.main.get_command(app).commands.items():
        offered += [f"skyref {name}", *(f"skyref {name} {flag}" for param in command.params for flag in param.opts)]
    for system in SYSTEMS:
        for name, note in settings_of(system).items():
            offered += [f"setting {system} {name} {value}" for value in note.setting.choices or ["<number>"]]
    offered += [*(f"config {key}" for key in Config.model_fields), *(f"clause {clause}" for clause in CLAUSES)]
    return {"offered": offered, "required": required}
