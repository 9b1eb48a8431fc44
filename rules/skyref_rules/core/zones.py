"""Time zones, as people name them. A name that could be in two places is asked about, never guessed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.names import DETAIL, folded
from skyref_rules.core.words import listed, quoted

_OFFSET = re.compile(r"(?:utc|gmt)?\s*([-+−–])\s*([0-9]{1,2})(?:[:.]?([0-9]{2}))?", re.IGNORECASE)
_WHOLE_HOURS = re.compile(r"Etc/GMT([-+])([0-9]+)")
# The database has no plain offsets for parts of an hour. These places keep theirs all year.
_PART_HOURS = {
    "-9:30": "Pacific/Marquesas",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+8:45": "Australia/Eucla",
    "+9:30": "Australia/Darwin",
}
# People write EST all year, so an abbreviation stands for a place whose clocks change.
# A name that is listed under two zones, here or in the database, is asked about.
_ALSO_CALLED = {
    "America/New_York": "EST, EDT, ET, Eastern, Georgia, Washington, Washington DC, Boston, Portland",
    "America/Chicago": "CST, CDT, CT, Central, Texas, Dallas, Houston",
    "America/Denver": "MST, MDT, MT, Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, California, Seattle, San Francisco, Washington, Portland",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "America/Halifax": "AST, ADT, Atlantic",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Sao_Paulo": "BRT",
    "America/Puerto_Rico": "San Juan",
    "America/Vancouver": "Victoria",
    "Pacific/Honolulu": "HST, Hawaii",
    "Pacific/Auckland": "NZST, NZDT, NZT, Wellington",
    "Europe/London": "BST, UK, United Kingdom, Britain, Great Britain, England, Scotland, Wales",
    "Europe/Dublin": "IST",
    "Europe/Lisbon": "WEST",
    "Europe/Berlin": "CEST",
    "Europe/Madrid": "Cordoba",
    "Europe/Athens": "EEST",
    "Europe/Moscow": "MSK",
    "Africa/Johannesburg": "SAST",
    "Asia/Jerusalem": "IST",
    "Asia/Riyadh": "AST",
    "Asia/Kolkata": "IST, Delhi, Mumbai",
    "Asia/Shanghai": "CST, Beijing",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST, South Korea",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AEST, AEDT, AET",
}
_AREAS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_NOT_PLACES = {"north", "south", "west", "center"}
_SURELY_A_SLIP = 90
_WORTH_SUGGESTING = 75
_HOW_TO = "Give a big city near you, like Europe/London, or an offset, like UTC+2."


def read_zone(text: str) -> str:
    """The database's name for a zone, a city, a country, an abbreviation or an offset."""
    typed = text.partition(DETAIL)[0].strip()
    if offset := _OFFSET.fullmatch(typed):
        return _at_offset(offset)
    places = _places()
    key = _key(typed)
    zones = places.get(key) or _misspelt(key)
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise Unreadable(f"{quoted(typed)} could be {listed(zones, 'or', 6)}. Which time zone?")
    near = process.extractOne(key, list(places), scorer=fuzz.ratio, score_cutoff=_WORTH_SUGGESTING)
    guess = f" Did you mean {show_zone(places[near[0]][0])}?" if near and len(key) > 4 else ""
    raise Unreadable(f"I know no time zone called {quoted(typed)}.{guess} {_HOW_TO}")


def show_zone(zone: str) -> str:
    """The database writes UTC+2 as Etc/GMT-2, with the sign reversed."""
    if whole := _WHOLE_HOURS.fullmatch(zone):
        return "UTC" if int(whole[2]) == 0 else f"UTC{'+' if whole[1] == '-' else '-'}{whole[2]}"
    return zone


def show_local_time(zone: str, now: datetime) -> str:
    """The zone and what its clocks show, by which a player can tell that it is the right one."""
    local, name = now.astimezone(ZoneInfo(zone)), show_zone(zone)
    if name.startswith("UTC"):
        return f"{name}, where it is {local:%H:%M on %A}"
    return f"{name} ({_show_offset(local.utcoffset() or timedelta())}), where it is {local:%H:%M on %A}"


def is_fixed(zone: str) -> bool:
    """Whether it is a bare offset, which follows no place's summer time."""
    return zone.startswith(("Etc/", "GMT")) or zone in ("EST", "MST")


def zones_like(text: str) -> list[str]:
    """What to offer while a player types. `read_zone` reads each."""
    typed = text.strip()
    if _OFFSET.fullmatch(typed):
        try:
            return [show_zone(read_zone(typed))]
        except Unreadable:
            return []
    if sign := re.fullmatch(r"(?:utc|gmt)?\s*([-+])", typed, re.IGNORECASE):
        return [f"UTC{sign[1]}{hours}" for hours in range(1, 15 if sign[1] == "+" else 13)]
    key, places = _key(typed), _places()
    if not key:
        return ["UTC", *_ALSO_CALLED]
    starting = [zone for name in sorted(places) if name.startswith(key) for zone in places[name]]
    found = [*places.get(key, ()), *starting] or _misspelt(key)
    return list(dict.fromkeys(map(show_zone, found)))


def _at_offset(offset: re.Match[str]) -> str:
    sign, hours, minutes = "+" if offset[1] == "+" else "-", int(offset[2]), offset[3] or "00"
    if minutes == "00" and hours <= (14 if sign == "+" else 12):
        return f"Etc/GMT{'-' if sign == '+' else '+'}{hours}"
    if zone := _PART_HOURS.get(f"{sign}{hours}:{minutes}"):
        return zone
    raise Unreadable(f"I know no time zone that stays at {quoted(offset[0])}. {_HOW_TO}")


def _show_offset(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"UTC{'-' if offset < timedelta() else '+'}{hours}{f':{minutes:02}' if minutes else ''}"


def _key(name: str) -> str:
    """Without case, spacing or a closing "time". A sign before a number stays, as it tells zones apart."""
    name = re.sub(r"(?i)(\s+(standard|daylight))?\s+time$", "", name)
    return folded(re.sub(r"-(?=[0-9])", "minus", name))


def _misspelt(key: str) -> list[str]:
    """A short name is never mended: one letter parts AEST from EST."""
    if len(key) < 5 or not key.isalpha():
        return []
    places = _places()
    near = process.extract(key, list(places), scorer=fuzz.ratio, score_cutoff=_SURELY_A_SLIP)
    return _distinct([zone for name, _, _ in near if name[0] == key[0] for zone in places[name]])


@cache
def _places() -> dict[str, list[str]]:
    """The zones that each name could mean."""
    official = [row[0] for row in _rows("zones") if row[0] != "Factory"]
    countries = dict(_rows("zoneinfo/iso3166.tab"))
    places: dict[str, list[str]] = defaultdict(list)
    for zone, names in _ALSO_CALLED.items():
        for name in names.split(","):
            places[_key(name)].append(zone)
    for country, _, zone, *_ in _rows("zoneinfo/zone.tab"):
        places[_key(countries[country])].append(zone)
        if country == "US":
            places["usa"].append(zone)
    for zone in official:
        city = _key(zone.rpartition("/")[2])
        if zone.startswith(_AREAS) and city not in _NOT_PLACES:
            places[city].append(zone)
    for zone in official:
        places.setdefault(_key(zone), [zone])
    return {name: _distinct(zones) for name, zones in places.items()}


def _rows(table: str) -> Iterator[list[str]]:
    for line in files("tzdata").joinpath(table).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")


def _distinct(zones: list[str]) -> list[str]:
    """The best known of each set of zones whose clocks agree in winter and in summer."""
    if len(zones) < 2:
        return zones
    seasons = [datetime(datetime.now(UTC).year, month, 15, tzinfo=UTC) for month in (1, 7)]
    by_clock: dict[tuple[timedelta | None, ...], str] = {}
    # Sydney stands for its clock better than Macquarie Island does.
    for zone in sorted(zones, key=lambda zone: zone not in _ALSO_CALLED):
        by_clock.setdefault(tuple(day.astimezone(ZoneInfo(zone)).utcoffset() for day in seasons), zone)
    return list(by_clock.values())
