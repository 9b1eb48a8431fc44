"""Reads the value that someone gives for a setting."""

from skyref_rules.core.basis import Setting
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import pick
from skyref_rules.core.numbers import read_measure, read_whole, show


def read_value(setting: Setting, typed: str) -> str:
    """The value as it is stored."""
    try:
        if setting.choices:
            return pick(typed, {choice: choice for choice in setting.choices}, "value")
        if setting.whole:
            return str(read_whole(typed, setting.whole[0], setting.whole[-1]))
        if not (value := read_measure(typed)):
            raise Unreadable("it must be above 0.")
        return str(value) if "/" in show(value) else show(value)
    except Unreadable as error:
        raise Unreadable(f"value: {error}") from None
