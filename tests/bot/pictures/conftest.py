import pytest

from skyref_bot.web.drawing import board_script, board_style
from support.chromium import chromium
from support.touch import PHONE


@pytest.fixture
async def showing():
    """Opens a phone's page that holds only a `board`, with a scene on it. `taps` are those that reached the table."""
    errors = []
    async with chromium() as browser:

        async def showing(scene, **device):
            page = await (await browser.new_context(**PHONE | device)).new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            await page.set_content('<meta name="viewport" content="width=device-width"><body style="margin: 0">')
            await page.add_style_tag(content=board_style() + ".board { height: 600px }")
            await page.add_script_tag(content=board_script())
            await page.evaluate(
                """scene => {
                    window.taps = [];
                    const element = document.body.appendChild(document.createElement("div"));
                    window.board = new Board(element, { tap: (spot) => taps.push(spot) });
                    board.show(scene);
                }""",
                scene,
            )
            return page

        yield showing
    assert not errors
