"""Lengths of time and dates, as people type them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.words import counted, quoted

_MINUTES = {
    ("m", "min", "minute"): 1,
    ("h", "hr", "hour"): 60,
    ("d", "day"): 24 * 60,
    ("w", "wk", "week"): 7 * 24 * 60,
    ("fortnight",): 14 * 24 * 60,
    ("mo", "month"): 30 * 24 * 60,
}
_UNITS = {unit: minutes for units, minutes in _MINUTES.items() for unit in units}
_LENGTH = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,3})?|an?\b|one\b)\s*([a-z]+?)s?(?![a-z])[\s,]*(?:and\s+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST = timedelta(days=3650)
_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_CLOCK_TIME = re.compile(r"[t\s,]+[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?\s*(?:[ap]m)?\s*(?:z|utc|[+-][0-9:]+)?$")
_FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|\bof\b|\buntil\b|(?<=[0-9])(?:st|nd|rd|th)\b")


def read_length(text: str) -> timedelta:
    """Read `10d`, `2 weeks` or `1d 12h`."""
    typed = text.strip().lower()
    parts = _LENGTH.findall(typed)
    if not parts or _LENGTH.sub("", typed) or any(unit not in _UNITS for _, unit in parts):
        raise Unreadable(f"{quoted(text)} is not a length of time. Write it like 12h, 10d or 2 weeks.")
    minutes = sum(
        Fraction(count.replace(",", ".") if count[0].isdigit() else 1) * _UNITS[unit] for count, unit in parts
    )
    if not 1 <= minutes <= _LONGEST / timedelta(minutes=1):
        raise Unreadable(f"{quoted(text)} must be between a minute and ten years.")
    return timedelta(minutes=int(minutes))


def read_date(text: str, *, coming_after: date | None = None) -> date:
    """Read a date in any common spelling. It may lack a year only when it is known to be still to come."""
    words = re.findall(r"[a-z]+|[0-9]+", _FILLER.sub("", _CLOCK_TIME.sub("", text.strip().lower())))
    if len(words) == 1 and len(words[0]) == 8:
        words = [words[0][:4], words[0][4:6], words[0][6:]]
    if len(words) == 1 and re.fullmatch("[3-7][0-9]{4}", words[0]):
        return _SPREADSHEET_EPOCH + timedelta(days=int(words[0]))
    yearless = coming_after is not None and len(words) == 2
    days = {day for order in _orders(words, coming_after) if (day := _date(*order))}
    if re.fullmatch(r"[0-9]{2}-[0-9]{2}-[0-9]{2}", text.strip()):
        days |= {day for day in [_date(2000 + int(words[0]), int(words[1]), int(words[2]))] if day}
    if coming_after and yearless:
        days = {day if day >= coming_after else _date(day.year + 1, day.month, day.day) or day for day in days}
    if len(days) > 1:
        *_, first, second = sorted(days)
        raise Unreadable(
            f"{quoted(text)} could be {show_date(first)} or {show_date(second)}. Write {first} or {second}."
        )
    if not days:
        raise Unreadable(f"{quoted(text)} is not a date. Write it like 2026-03-14 or 14 March 2026.")
    return days.pop()


def _orders(words: list[str], today: date | None) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the words could mean."""
    months = [i for word in words for i, name in enumerate(_MONTHS, 1) if word[2:] and name.startswith(word)]
    digits = [word for word in words if word.isdigit() and len(word) <= 4]
    if len(months) > 1 or len(months) + len(digits) != len(words):
        return []
    if today and len(words) == 2:
        digits.append(str(today.year))
    if len(months) + len(digits) != 3:
        return []
    if len(digits[0]) == 4:
        return [(int(digits[0]), months[0] if months else int(digits[1]), int(digits[-1]))]
    year = int(digits[-1]) + (2000 if len(digits[-1]) == 2 else 0)
    if months:
        return [(year, months[0], int(digits[0]))]
    return [(year, int(digits[1]), int(digits[0])), (year, int(digits[0]), int(digits[1]))]


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1990 <= year <= 2200 else None
    except ValueError:
        return None


def read_end(text: str, now: datetime) -> datetime:
    """When something ends, given as a length from now or as its last day."""
    if re.search(r"[0-9][-/.][0-9]+[-/.][0-9]|[0-9]/[0-9]", text) or any(m[:3] in text.lower() for m in _MONTHS):
        end = start_of(read_date(text, coming_after=now.date()) + timedelta(days=1))
        if end <= now:
            raise Unreadable(f"{quoted(text)} is in the past.")
        return end
    return now + read_length(text)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def show_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def show_length(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    parts = ((hours // 24, "day"), (hours % 24, "hour"), (minutes, "minute"))
    return " ".join(counted(count, unit) for count, unit in parts if count) or "under a minute"
