"""The display list, as a browser paints it."""

import json
import re

import pytest

from skyref_bot.web.drawing import board_style, scene_json
from skyref_rules.board.state import Kind, Rect, Terrain
from skyref_rules.referee import new_game
from support.boards import battle_of, set_down
from support.chromium import needs_browser

NAMES = ["WWWW MMMM WWWW MMMM WWWW", "龍騎兵の大隊と弓の大隊と槍の大隊", "Ace 🔥💧🔥", "<b>Bold & Co"]
BOXES = "elements => elements.map(element => element.getBoundingClientRect().toJSON())"


@pytest.fixture
def scene():
    """Four warbands with awkward names, side by side, and terrain of every kind."""
    battle = battle_of("A leader; B W3 alt4", "C; D", system="chronopia")
    battle = set_down(battle, {"A": "20,10", "B": "23,10", "C": "20,14", "D": "23,14"})
    terrain = (
        Terrain(name=kind, kind=kind, shape=Rect(low=(4 * n, 25), high=(4 * n + 3, 30)), height=1)
        for n, kind in enumerate(Kind)
    )
    battle = battle.with_units(*(unit.but(name=name) for unit, name in zip(battle.units, NAMES, strict=True)))
    battle = battle.but(board=battle.board.but(terrain=tuple(terrain)))
    return json.loads(json.dumps(scene_json(new_game("chronopia").but(battle=battle), ["ana", "bo"])))


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


@needs_browser
async def test_names_stay_inside_their_tags_and_clear_of_each_other_at_every_zoom(scene, showing):
    page = await showing(scene)
    for _ in range(4):
        plates = await page.locator(".tag:visible rect:last-of-type").evaluate_all(BOXES)
        bases = await page.locator(".base").evaluate_all(BOXES)
        assert not any(overlap(a, b) for a in plates for b in plates + bases if a is not b)
        for text in await page.locator(".tag:visible:has(rect) text").evaluate_all(BOXES):
            assert any(plate["left"] <= text["left"] and text["right"] <= plate["right"] for plate in plates)
        await page.evaluate("board.camera.zoom(1.9)")
    shown = await page.locator(".tag:visible text").all_text_contents()
    assert len(plates) == 4 and {"Ace 🔥💧🔥", "<b>Bold & Co"} <= set(shown) and any("龍騎兵" in text for text in shown)


@needs_browser
@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_every_colour_and_symbol_that_is_painted_is_defined(scene, showing, scheme):
    page = await showing(scene, color_scheme=scheme)
    undefined = await page.evaluate(
        """() => [...document.querySelectorAll(".board *")].flatMap((shape) => [
            ...[...shape.outerHTML.split(">")[0].matchAll(/var\\((.*?)\\)/g)].map(([, name]) => name)
                .filter((name) => !getComputedStyle(shape).getPropertyValue(name)),
            ...(shape.tagName === "use" && !shape.getBBox().width ? [shape.getAttribute("href")] : []),
        ])"""
    )
    assert not undefined and await page.locator("use").count() > len(Kind)


@needs_browser
async def test_an_area_that_spills_over_the_table_is_shown_no_smaller_than_the_whole(scene, showing):
    page = await showing(scene)
    whole = await page.evaluate("board.camera.scale")
    assert await page.evaluate("board.fit([-5, -5, 300, 300]), board.camera.scale") == whole


def test_all_terrain_has_colours_for_the_dark():
    light, dark = (set(re.findall(r"--([\w-]+):", part)) for part in board_style().split("prefers-color-scheme: dark"))
    assert {name for name in light if name.startswith(tuple(kind.replace(" ", "-") for kind in Kind))} <= dark
