"""The touch table on loopback, and a phone to touch it with."""

import asyncio
from contextlib import asynccontextmanager

from skyref_bot.service.rate_limits import RateLimiter
from skyref_bot.site.serving import serving
from support.armies import ARMIES
from support.table import seated

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_AS_IN_SAFARI_15 = """
    for (const name of ["timeout", "any"]) delete AbortSignal[name];
    for (const name of ["findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
    delete Object.groupBy, delete Promise.withResolvers;
"""
_BOARD = "(await import('./page/main.js')).board"


@asynccontextmanager
async def served(folder, limiter=None):
    async with seated(folder) as table:
        table.limiter = limiter or RateLimiter(1000, 1000)
        async with serving(table.service, table.limiter, "127.0.0.1", 0) as table.url:
            yield table


async def link(table, who, options=""):
    return (await table.say(f"/board open {options}", who)).facts["url"]


async def lay_out(table, system, places, *, ready=True):
    """The usual armies on a small table, with only the units that are given a place."""
    await table.start(system, ana=ARMIES[system][0], bo=ARMIES[system][1])
    await table.do("/board setup width:36 depth:24")
    for who, units in places.items():
        facing = 0 if who == "ana" else 180
        await table.do(
            f":as {who}", *(f"/board place unit:{unit} at:{at} facing:{facing}" for unit, at in units.items())
        )
        battle = (await table.game()).battle
        for unit in battle.side(list(places).index(who)):
            if not battle.piece(unit):
                await table.do(f"/army remove unit:{unit.code}")
    if ready:
        await table.do(":as ana", "/ready", ":as bo", "/ready")


class Phone:
    """One browser on the table. `errors` collects its scripts' errors, and what its security policy blocked."""

    @classmethod
    async def open(cls, browser, url, **device):
        self = cls()
        self.context = await browser.new_context(**PHONE | {"reduced_motion": "reduce"} | device)
        self.page, self.errors = await self.context.new_page(), []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        await self.page.add_init_script(_AS_IN_SAFARI_15)
        self._devtools = await self.context.new_cdp_session(self.page)
        await self.page.goto(url)
        await self.page.locator("#tools button, .shut").first.wait_for()
        return self

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name).first

    async def press(self, name, within="body"):
        await self.button(name, within).tap()

    async def give(self, form, **values):
        """Fill in one of the menu's forms, and send it."""
        await self.press("Menu", "#tools")
        await self.page.locator("#drawer").get_by_role("button", name=form, exact=True).tap()
        for name, value in values.items():
            await self.page.locator(f"#drawer [name={name}]").fill(value)
        await self.page.locator("#drawer form .primary").tap()

    async def sees(self, text, within="body"):
        await self.page.locator(within).get_by_text(text).first.wait_for()

    async def confirm(self):
        await self.press("Confirm")
        await self.page.locator("#draft").wait_for(state="hidden")

    async def spot_of(self, code):
        return await self.page.evaluate(f"async code => {_BOARD}.scene.units.find(u => u.code === code).at", code)

    async def pixel(self, spot):
        """Of a spot on the table, or of a unit's code."""
        spot = await self.spot_of(spot) if isinstance(spot, str) else list(spot)
        x, y = await self.page.evaluate(f"async spot => {_BOARD}.camera.pixelOf(spot)", spot)
        box = await self.page.locator("#board").bounding_box()
        return box["x"] + x, box["y"] + y

    async def scale(self):
        return await self.page.evaluate(f"async () => {_BOARD}.camera.scale")

    async def touch(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        await self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    async def tap(self, spot):
        await self.page.touchscreen.tap(*await self.pixel(spot))

    async def drag(self, start, end, *, lift=True):
        (x1, y1), (x2, y2) = await self.pixel(start), await self.pixel(end)
        await self.touch("Start", (x1, y1))
        for share in (0.5, 1):
            await self.touch("Move", (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))
        if lift:
            await self.lift()

    async def lift(self):
        # A finger that leaves while still moving starts a fling, and Chromium spends the next tap on stopping it.
        await asyncio.sleep(0.3)
        await self.touch("End")
