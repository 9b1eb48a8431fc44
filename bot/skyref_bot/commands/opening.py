"""Leading a player from a rule to the command that applies it."""

from typing import Any

from skyref_bot.calls.spec import Spec
from skyref_bot.model.reply import Button, Wording
from skyref_bot.model.request import typed
from skyref_rules.core.marks import code

_MOST_FIELDS = 5
"""Discord's limit for a box."""
_TYPED_KINDS = ("text", "lines", "choice")


def opening_button(spec: Spec[Any], *, has_units: bool) -> Button | None:
    """A button that opens a box for the command's options, if a box can hold them. A tap alone runs nothing."""
    required = [option for option in spec.options.values() if option.required]
    if len(required) > _MOST_FIELDS or any(option.kind not in _TYPED_KINDS for option in required):
        return None
    optional = [
        option
        for option in spec.options.values()
        if not option.required and option.kind in _TYPED_KINDS and option.name not in ("rolled", "game")
    ]
    # A box needs its first field. Options that complete are names, which suit only a player with units.
    if has_units:
        optional.sort(key=lambda option: option.completes is None)
    else:
        optional = [option for option in optional if option.completes is None] or optional
    names = [option.name for option in (*required, *optional)][:_MOST_FIELDS]
    if not names:
        return None
    return Button(f"Use /{spec.name}", typed(spec.name), asks=names[0], also_asks=tuple(names[1:]))


def how_to_type(spec: Spec[Any]) -> Wording:
    options = tuple(f"{code(option.name + ':')} {option.description}" for option in spec.options.values())
    return Wording(f"Type {code('/' + spec.name)}. {spec.description}.", options)
