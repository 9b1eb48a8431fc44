import pytest

from skyref_bot.model.reply import Button
from skyref_bot.model.request import typed
from skyref_bot.terminal.controls import Controls
from skyref_rules.core.errors import Unreadable


def shown(*messages):
    controls = Controls()
    for number, (only, *labels) in enumerate(messages):
        controls.add([Button(label, typed("status"), only=only, id=f"{number} {label}") for label in labels])
    return controls


def test_the_name_before_the_details_picks_a_choice_though_it_starts_another():
    controls = shown((None, "Spearman 1"), (None, 'Spearman 10 · 2"', 'Spearman 1 · 3"'))
    assert controls.named("spearman 1", "ann").id == '1 Spearman 1 · 3"'


def test_a_start_must_be_unique():
    controls = shown((None, "Swoop", "Swords", "Enter distance…"))
    assert controls.starting("enter", "ann").label == "Enter distance…"
    with pytest.raises(Unreadable, match=r"Swoop.*Swords"):
        controls.starting("swo", "ann")


def test_each_player_finds_their_own_panel():
    controls = shown(("ann", "Confirm"), ("bob", "Confirm"))
    assert [controls.named("Confirm", user).only for user in ("ann", "bob", "eve")] == ["ann", "bob", "bob"]
