import re
from pathlib import Path

from support.chromium import needs_browser, rendered

HOSTILE = "</script><img src=x onerror=document.write(1)>"


async def report(table):
    await table.start(terms=f"turns:2 objective:{HOSTILE}", ana=f'"{HOSTILE}" 10pts', bo="Ogre 75pts W3")
    await table.do("/board setup width:20 depth:20", "/board place unit:script at:5,5", "/range distance:3 target:Ogre")
    await table.do(f"/roll for:{HOSTILE}", "/wound unit:Ogre", "/endturn", ":as bo", "/endturn", "/wound unit:Ogre")
    return Path((await table.do("/game report")).files[0])


async def test_the_report_stands_alone_and_users_text_stays_text(table):
    page = (await report(table)).read_text("utf-8")
    assert "<img src=x" not in page and "&lt;/script&gt;" in page
    assert [source[:22] for source in re.findall(r' src="([^"]*)', page)] == ["data:image/png;base64,"] * 2
    assert re.findall(r"<tr><td>(\d)</td><td>(.*?)</td>", page) == [("1", "0.5"), ("2", "1")]
    assert "Ranged Combat" in page and "1 d20" in page


@needs_browser
async def test_the_browser_checks_the_reports_dice(table):
    path = await report(table)
    assert 'id="check" class="holds"' in rendered(path)
    path.write_text(path.read_text("utf-8").replace('"dice": [[20,', '"dice": [[19,'), "utf-8")
    assert 'id="check" class="fails"' in rendered(path)
