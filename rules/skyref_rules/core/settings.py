"""Reads the value that someone gives for a setting."""

from skyref_rules.core.basis import Setting
from skyref_rules.core.errors import Missing, Unreadable, about
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import read_measure, read_whole, show


def read_value(setting: Setting, typed: str | None) -> str:
    """The value as it is stored."""
    if typed is None:
        raise Missing("value", f"Give a value for {setting.name}: {', '.join(setting.choices) or 'a number'}.")
    with about("value"):
        if setting.choices:
            return pick(typed, {choice: choice for choice in setting.choices}, "value")
        if setting.whole:
            return str(read_whole(typed, setting.whole[0], setting.whole[-1]))
        if not (value := read_measure(typed)):
            raise Unreadable("it must be above 0.")
        return str(value) if "/" in show(value) else show(value)
