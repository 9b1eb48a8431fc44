from datetime import datetime
from zoneinfo import available_timezones

import pytest

from skyref_rules.core.errors import Unreadable
from skyref_rules.core.zones import read_zone, show_local_time, zones_like

ZONES = {
    "Australia/Sydney": ["AEST", "aedt", "Sydney"],
    "America/New_York": ["EST", "edt", "Eastern Time", "Eastern Standard Time", "new york"],
    "America/Los_Angeles": ["PST", "Pacific"],
    "Europe/London": ["europe/london", "UK", "BST", "Londn"],
    "Europe/Berlin": ["Germany", "CEST"],
    "Europe/Vienna": ["Austria"],
    "Asia/Kolkata": ["India", "UTC+5:30", "+0530"],
    "Etc/GMT-2": ["GMT+2", "utc +02:00", "+2", "Etc/GMT-2"],
    "Etc/GMT+2": ["GMT−2", "Etc/GMT+2"],
    "UTC": ["utc"],
}


@pytest.mark.parametrize(("typed", "zone"), [(typed, zone) for zone in ZONES for typed in ZONES[zone]])
def test_a_zone_is_read_as_people_name_it(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("Georgia", "America/New_York or Asia/Tbilisi"),
        ("IST", "Asia/Kolkata"),
        ("CST", "Asia/Shanghai"),
        ("Victoria", "America/Vancouver"),
        ("Australia", "Australia/Sydney"),
        ("Washington", "America/Los_Angeles"),
        ("USA", "America/Chicago"),
    ],
)
def test_a_name_of_two_places_is_asked_about(typed, choice):
    with pytest.raises(Unreadable, match=f"could be .*{choice}"):
        read_zone(typed)


@pytest.mark.parametrize("typed", ["XEST", "York", "Columbia", "South", "GMT+15", "UTC+2:10", "Etc/GMT+13", "", "🐉"])
def test_a_near_miss_is_not_taken(typed):
    with pytest.raises(Unreadable, match="no time zone"):
        read_zone(typed)


def test_every_official_name_of_a_place_is_itself():
    for zone in available_timezones():
        if zone.startswith(("Africa/", "America/", "Asia/", "Australia/", "Europe/", "Pacific/", "US/")):
            assert read_zone(zone) == zone


def test_local_time_follows_summer_time_and_the_typed_sign():
    july = datetime.fromisoformat("2026-07-01T12:00Z")
    assert show_local_time(read_zone("EST"), july) == "America/New_York (UTC-4), where it is 08:00 on Wednesday"
    assert show_local_time(read_zone("GMT+2"), july) == "UTC+2, where it is 14:00 on Wednesday"


@pytest.mark.parametrize(
    ("typed", "first"),
    [("GMT+2", "UTC+2"), ("gmt-", "UTC-1"), ("AEST", "Australia/Sydney"), ("est", "America/New_York"), ("", "UTC")],
)
def test_autocomplete_leads_with_what_the_text_means(typed, first):
    offered = zones_like(typed)
    assert offered[0] == first
    assert all(read_zone(zone) for zone in offered)
