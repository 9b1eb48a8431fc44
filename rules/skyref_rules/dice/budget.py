"""A cap on the work spent on odds. Each piece of work is priced, and paid for, before it is begun."""

from skyref_rules.core.errors import Unreadable

_BITS_IN_A_DIGIT = 30
_KARATSUBA = 0.585


class TooCostly(Unreadable):
    """The exact odds are more work than is allowed, or are beyond the methods here."""


class Budget:
    """Counts in steps. A step is about one turn of a short loop over small numbers."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.left = float(steps)

    def spend(self, steps: float) -> None:
        if steps > self.left:
            raise TooCostly(
                f"The exact odds of this cost more than my limit of {self.steps:,} steps. "
                "Try fewer dice or fewer sides."
            )
        self.left -= steps


def multiplying(bits: int, other_bits: int) -> float:
    """The steps that Python takes to multiply integers of these sizes and add the product to another."""
    short, long = sorted((bits / _BITS_IN_A_DIGIT + 1, other_bits / _BITS_IN_A_DIGIT + 1))
    return float(1 + long * short**_KARATSUBA / 14)


def reducing(bits: int) -> float:
    """The steps taken by a sum or product of fractions of this size, which is mostly finding divisors."""
    return 20 + bits / 20 + (bits / 200) ** 2
