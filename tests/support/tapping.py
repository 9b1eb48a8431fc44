"""Players who only tap: they know nothing of the game but the labels that `/play` shows them."""

from dataclasses import dataclass, field

ASIDES = ("More", "Back", "Touch table")


def taps_in(reply):
    labels = [*reply.choices, *reply.buttons]
    assert len({label.casefold() for label in labels}) == len(labels), labels
    return [label for label in labels if label not in ASIDES and not label.endswith("…")]


@dataclass
class Tally:
    """The taps and public messages of each run of one player's, from Play to the hand-over."""

    runs: list = field(default_factory=list)

    def count(self, key, reply):
        if not self.runs or self.runs[-1]["key"] != key:
            self.runs.append({"key": key, "taps": 0, "public": 0})
        self.runs[-1]["taps"] += 1
        self.runs[-1]["public"] += (not reply.private) + sum(post["channel"] == "table" for post in reply.posts)


async def tap_through(table, choose, players=("ana", "bo"), most=3000, watch=None):
    """Plays until the game is over. `choose` is given the panel and its labels. No tap may be refused."""
    tally, idle = Tally(), 0
    for visit in range(most):
        game = await table.game()
        if not game.live:
            return tally
        who = players[visit % len(players)]
        key = who, game.match.turn, game.match.refereed, game.notes.watch and game.notes.watch.since
        reply = await table.say("/play", who)
        idle = 0 if taps_in(reply) else idle + 1
        assert idle < len(players), f"nobody has anything to tap: {reply.text}"
        if not idle:
            tally.count(key, reply)
        for _ in range(200):
            if not (reply.private and taps_in(reply)):
                break
            label = choose(reply, taps_in(reply))
            reply = await table.say(f":press {label}")
            assert reply.status == "ok", f"{label} -> {reply.text}"
            assert "cannot be added" not in reply.text and "moved on" not in reply.text, f"{label} -> {reply.text}"
            tally.count(key, reply)
            if watch:
                watch(who, label, reply)
        else:
            raise AssertionError(f"the panel goes round in circles: {reply.text}")
        assert reply.private or "Play" in reply.buttons or not (await table.game()).live, reply.text
    raise AssertionError("the game did not end")
