"""The buttons and menu choices that a channel has been shown, found by what `:press` calls them."""

from collections import deque
from collections.abc import Iterator, Sequence

from skyref_bot.model.reply import Button
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import listed, quoted

_MESSAGES_KEPT = 500


class Controls:
    def __init__(self) -> None:
        self._messages: deque[Sequence[Button]] = deque(maxlen=_MESSAGES_KEPT)
        """The newest first."""

    def add(self, buttons: Sequence[Button]) -> None:
        if buttons:
            self._messages.appendleft(buttons)

    def labels(self) -> list[str]:
        return list(dict.fromkeys(button.label for message in self._messages for button in message))

    def named(self, label: str, user: str) -> Button | None:
        """The latest with this label, or with this before the label's first " · "."""
        wanted = label.casefold()
        for message in self._own_first(user):
            if whole := [button for button in message if button.label.casefold() == wanted]:
                return whole[-1]
            if headed := [button for button in message if button.label.casefold().startswith(f"{wanted} · ")]:
                return _only_one(headed, label)
        return None

    def starting(self, label: str, user: str) -> Button | None:
        for message in self._own_first(user):
            if found := [button for button in message if button.label.casefold().startswith(label.casefold())]:
                return _only_one(found, label)
        return None

    def _own_first(self, user: str) -> Iterator[Sequence[Button]]:
        """Players share this screen, so one's private panel must not hide the other's."""
        for message in self._messages:
            yield [button for button in message if button.only in (None, user)]
        yield from self._messages


def _only_one(buttons: Sequence[Button], label: str) -> Button:
    if len(buttons) > 1:
        raise Unreadable(f"{quoted(label)} could be any of {listed(quoted(button.label) for button in buttons)}.")
    return buttons[0]
