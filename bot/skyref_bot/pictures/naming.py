"""Which tags a map needs.

A warband is named once, with what holds for all of it. Members that differ, or stand apart, get a tag of codes.
"""

from collections import defaultdict
from collections.abc import Sequence

from skyref_bot.pictures import tags
from skyref_bot.pictures.counters import READABLE_RADIUS, Counter
from skyref_bot.pictures.crowd import Crowd
from skyref_bot.pictures.tags import Part, Tag
from skyref_bot.pictures.words import by_warband

Group = Sequence[Counter]


def warband_tags(shown: Sequence[Counter]) -> list[tuple[Tag, Group]]:
    """The names first, and then the exceptions."""
    by_unit = {counter.token.unit: counter for counter in shown}
    names: list[tuple[Tag, Group]] = []
    exceptions: list[tuple[Tag, Group]] = []
    for tokens in by_warband(counter.token for counter in shown):
        shared = tags.shared_states(tokens)
        body, *strays = _huddles([by_unit[token.unit] for token in tokens])
        names.append((Tag.of(tokens, tokens[0].warband, shared), body))
        for huddle in (body, *strays):
            alike: defaultdict[tuple[Part, ...], list[Counter]] = defaultdict(list)
            for counter in huddle:
                alike[_own_states(counter, shared)].append(counter)
            for own, group in alike.items():
                if own or (huddle is not body and group[0].radius < READABLE_RADIUS):
                    exceptions.append((Tag.of([counter.token for counter in group], "", own), group))
    return names + exceptions


def _own_states(counter: Counter, shared: Sequence[Part]) -> tuple[Part, ...]:
    """What neither its warband's tag nor its own base says."""
    said = [*shared, tags.ACTED] if counter.radius >= READABLE_RADIUS else shared
    return tuple(part for part in tags.states(counter.token) if part not in said)


def _huddles(band: Group) -> list[Group]:
    """A warband's members in bunches that stand together, the largest first."""
    crowd: Crowd[Counter] = Crowd()
    for counter in band:
        crowd.add(counter.box, counter)
    seen: set[int] = set()
    huddles: list[Group] = []
    for counter in band:
        if counter.token.unit in seen:
            continue
        seen.add(counter.token.unit)
        huddle = [counter]
        for member in huddle:
            for other in crowd.within(member.box.grown(max(30, 3 * member.radius))):
                if other.token.unit not in seen:
                    seen.add(other.token.unit)
                    huddle.append(other)
        huddles.append(huddle)
    return sorted(huddles, key=len, reverse=True)
