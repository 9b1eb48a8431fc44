"""Input that cannot be read. A ruling of "no" is a value, and anything else is a bug."""


class Unreadable(ValueError):
    """The input is unreadable, ambiguous or incomplete. The message is written for the player."""


class Missing(Unreadable):
    """One named option is needed, so a front end can ask for just that."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option
