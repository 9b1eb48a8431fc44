"""The kinds of value that only Chronopia's options hold."""

from typing import Annotated

from skyref_bot.commands.options import reads
from skyref_rules.chronopia.profiles import Movement, read_movement

MV = Annotated[Movement, reads(read_movement)]
