import asyncio
import json
import re
import textwrap
from pathlib import Path

import pytest
from playwright.async_api import expect

from rules.journal.sample_exports import declared, misshapen, relinked, sample, spoiled
from skyref_bot.slash.messages import compose
from skyref_bot.web.checker import checker_page, verify_script
from skyref_bot.web.checker.verdict import verdict
from skyref_rules.core.errors import Unreadable
from skyref_rules.dice.proof import Chain, Receipt, SealedDice
from skyref_rules.journal.export import Tampered, read_export, verify
from support.chromium import needs_browser, text_written
from support.reports import phone

VECTORS = json.loads((Path(__file__).parents[2] / "rules/dice/vectors.json").read_text(encoding="utf-8"))

# Goes through the page's own controls for "paste" and "pick", and straight to the checker for "call".
DRIVER = """
<pre id="seen"></pre>
<script>
  async function use([how, given, posted = {}]) {
    for (const field of channel.elements) field.value = posted[field.id] ?? "";
    if (how === "call") return checkSkyref(given);
    const shown = new Promise((resolve) => {
      verdict.scrollIntoView = resolve;
    });
    if (how === "paste") {
      pasted.value = given;
      check.click();
    } else if (how === "tap") {
      check.click();
    } else {
      const picked = new DataTransfer();
      picked.items.add(new File([Uint8Array.from(given)], "game.json"));
      file.files = picked.files;
      file.dispatchEvent(new Event("change"));
    }
    await shown;
    const state = verdict.className;
    const links = [...verdict.querySelectorAll("a")].map((link) => link.href);
    const more = { heading: heading.textContent, tags: message.children.length, links };
    return { ok: state === "holds", state, message: message.textContent, ...more };
  }
  (async () => {
    const seen = {};
    for (const [name, steps] of Object.entries(JSON.parse(STEPS))) {
      seen[name] = [];
      for (const step of steps) seen[name].push(await use(step));
    }
    document.getElementById("seen").textContent = JSON.stringify(seen);
  })();
</script>
"""


def receipt(salt, n=1000):
    chain = Chain.grow(b"c" * 32)
    dice = SealedDice(chain.secret(n), n, salt)
    dice.roll(20)
    return Receipt(chain.anchor.hex(), salt, n, chain.secret(n).hex(), tuple(dice.drawn)).as_json()


def every_length():
    """Entries that end at every place in a SHA-256 block, which tries the script's padding."""
    export = sample()
    export["journal"] += [{**export["journal"][-1], "n": 9 + n, "text": "x" * n} for n in range(130)]
    return relinked(export)


def in_python(text):
    try:
        return verify(read_export(text.encode())).last_hash
    except Tampered as error:
        return str(error)


def mangled(text):
    """As mail, a terminal and a word processor would leave it."""
    for width in range(20, 81, 3):
        yield textwrap.fill(text, width, break_on_hyphens=False)
        yield "\r\n".join(f"> {line}" for line in re.findall(f".{{1,{width}}}", text))
    yield text.replace(" ", "\u00a0")
    yield re.sub("([0-9a-f]{16})", "\\1\u200b", text)


def one_digit_off(value):
    return value[:40] + ("1" if value[40] == "0" else "0") + value[41:]


TRUE = json.dumps(sample(), ensure_ascii=False, indent=1)
ONE = json.dumps(receipt("a “lucky” <b>word</b>"), ensure_ascii=False)
CURLY = re.sub(r'"([^"]*)"', r"“\1”", ONE)
FORGED = json.dumps({**VECTORS[0], "dice": [[20, 15]]})
DECLARED = declared(("55", "noon"), ("56", "night"))
EXPORTS = [
    TRUE,
    json.dumps(DECLARED),
    json.dumps(declared(("55", "noon"), ("55", "noon"))),
    TRUE.replace('"seat": 0,', '"seat": 1, "seat": 0,', 1),
    TRUE.replace('"n": 1,', '"n": 1.0,', 1),
    *map(json.dumps, [every_length(), *(export for _, _, export in spoiled()), *misshapen()]),
]
FALSE = [{"dice": [[20, 15]]}, {"dice": [[0, 1]]}, {"dice": []}, {"n": 2}, {"n": 10**12}, {"salt": "x"}]
ANCHOR, SALT, LAST_HASH = json.loads(ONE)["anchor"], json.loads(ONE)["salt"], sample()["last_hash"]
RETYPED = json.dumps({**receipt("café's"), "salt": "cafe\u0301’s"})
COMPARISONS = [
    (ONE, {}, "✓ The check holds, so far"),
    (ONE, {"anchor": ANCHOR}, "✓ The check holds, so far"),
    (ONE, {"anchor": ANCHOR.upper(), "salt": f" {SALT} "}, "✓ The check holds"),
    (
        ONE,
        {"anchor": f"Dice anchor: `{ANCHOR}`\nEntry 1", "salt": f"Salted with “{SALT}”.".lower()},
        "✓ The check holds",
    ),
    (ONE, {"anchor": textwrap.fill(f"Dice anchor: {ANCHOR}", 30), "salt": SALT}, "✓ The check holds"),
    (ONE, {"anchor": one_digit_off(ANCHOR), "salt": SALT}, "✗ The check fails"),
    (ONE, {"anchor": ANCHOR, "salt": SALT[:-1]}, "✗ The check fails"),
    (json.dumps(receipt(f"{SALT} ")), {"anchor": ANCHOR, "salt": SALT}, "✗ The check fails"),
    (json.dumps(receipt("cafe\u0301")), {"anchor": ANCHOR, "salt": "café"}, "✗ The check fails"),
    (RETYPED, {"anchor": ANCHOR, "salt": "café's"}, "✓ The check holds"),
    (ONE, {"anchor": ANCHOR[:-1]}, "Could not read this"),
    (json.dumps(DECLARED["receipts"][4]), {"salt": "https://discord.com/channels/8/7/55"}, "✓ The check holds, so far"),
    (json.dumps(DECLARED["receipts"][4]), {"salt": "https://discord.com/channels/8/7/56"}, "✗ The check fails"),
    (TRUE, {"hash": f"Game 1: 8 entries, last hash {LAST_HASH[:8]}."}, "✓ The check holds"),
    (TRUE, {"hash": one_digit_off(LAST_HASH)}, "✗ The check fails"),
    (TRUE, {"anchor": one_digit_off(sample()["journal"][0]["anchor"])}, "✗ The check fails"),
]
STEPS = {
    "compared": [("paste", text, posted) for text, posted, _ in COMPARISONS],
    "mangled": [("paste", text, {"salt": SALT}) for text in mangled(f"Roll 1000 holds. {ONE} Only you can see this")],
    "spaced": [("paste", re.sub("\n +", "\n\u00a0", TRUE))],
    "exports": [("call", text) for text in EXPORTS],
    "vectors": [("call", value) for value in (*VECTORS, VECTORS)],
    "false": [("call", {**VECTORS[0], **change}) for change in FALSE] + [("call", VECTORS * 2)],
    "pasted": [("paste", text) for text in (ONE, f"Proof\n```json\n{ONE}\n```", f"`{ONE}`", f"“{ONE}”", CURLY)],
    "nonsense": [("paste", text) for text in ("", "hello", "[]", "null", "7", "{}", ONE[9:], TRUE[900:])],
    "cut": [("paste", ONE[:-9]), ("pick", list("\n".join(TRUE.splitlines()[:-5]).encode()))],
    "several": [("paste", f"ana: {ONE}\nbo: {other} ok?") for other in (json.dumps(VECTORS[0]), ONE, FORGED)],
    "declared": [
        ("paste", json.dumps(value))
        for value in (DECLARED, DECLARED["receipts"][4], {**DECLARED["receipts"][4], "declared": "56"})
    ],
    "tapped": [("pick", list(TRUE.encode())), ("tap", None)],
    "picked": [("pick", list(TRUE.encode(name))) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")],
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    return asyncio.run(in_browser(STEPS, tmp_path_factory.mktemp("checker")))


async def in_browser(steps, folder):
    """What the page makes of every step, from one run of the browser."""
    steps = json.dumps(json.dumps(steps)).replace("<", "\\u003c")
    page = folder / "checker.html"
    page.write_text(checker_page().replace("</body>", DRIVER.replace("STEPS", steps)), encoding="utf-8")
    return json.loads(await text_written(page, "#seen"))


def test_the_page_is_one_file():
    assert verify_script() in checker_page()
    assert not re.search(r"\b(src|href)=|https?://", checker_page())
    assert not re.search("</script|<!--", verify_script())


@needs_browser
def test_python_and_javascript_give_the_same_verdicts(seen):
    verdicts = [result["lastHash" if result["ok"] else "message"] for result in seen["exports"]]
    assert verdicts == [in_python(text) for text in EXPORTS]
    assert sum(result["ok"] for result in seen["exports"]) == 4


@needs_browser
def test_a_declared_roll_links_to_its_message(seen):
    export, receipt, false = seen["declared"]
    assert export["links"] == [f"https://discord.com/channels/8/7/{message}" for message in (55, 56)]
    assert receipt["links"] == export["links"][:1]
    assert (false["state"], false["links"]) == ("fails", [])


@needs_browser
def test_the_vectors_hold_alone_and_as_a_list(seen):
    assert [result["ok"] for result in seen["vectors"]] == [True] * 5


@needs_browser
def test_a_false_receipt_fails_and_is_named(seen):
    assert [(result["ok"], result["message"][:4]) for result in seen["false"]] == [(False, "Roll")] * 7


@needs_browser
def test_a_receipt_survives_pasting_and_its_salt_stays_text(seen):
    for result in seen["pasted"]:
        assert result["ok"], result
        assert "Salt: a “lucky” <b>word</b>" in result["message"]
        assert result["tags"] == 0


@needs_browser
def test_wrapped_lines_and_odd_spaces_are_read(seen):
    for result in seen["mangled"]:
        assert result["ok"] and f"Salt: {SALT}\n" in result["message"], result
    assert seen["spaced"][0]["ok"]


def test_the_command_reads_them_too():
    for text in (ONE, CURLY, RETYPED, *mangled(f"Roll 1000 holds. {ONE} Only you can see this")):
        assert verdict(text).startswith("Roll 1000 holds: ")
    assert LAST_HASH in verdict(re.sub("\n +", "\n\u00a0", f"```json\n{TRUE}\n```"))
    for text, cause in (f"{ONE} {FORGED}", "shows 15"), (ONE + ONE[:-9], "cut off"), ("hello", "no receipt"):
        with pytest.raises(Unreadable, match=cause):
            verdict(text)


@needs_browser
def test_it_compares_what_was_pasted_from_the_channel(seen):
    assert [result["heading"] for result in seen["compared"]] == [heading for _, _, heading in COMPARISONS]


@needs_browser
async def test_a_report_is_checked_without_running_its_scripts(table, tmp_path):
    await table.start(bo="Ogre 75pts W3")
    reply = await table.do("/roll", "/wound unit:Ogre", "/game report")
    honest, fingerprint = Path(reply.files[0]).read_text("utf-8"), reply.facts["fingerprint"][:16]
    forged = honest.replace("took 1 wound", "took 2 wounds")
    files = [
        (honest, reply.text, "✓ The check holds"),
        (honest.replace("\n", "\r\n"), "", "✓ The check holds, so far"),
        (honest, "0" * 16, "✗ The check fails"),
        (forged, "", "✗ The check fails"),
        (honest.replace("<main>", "<h1>bo wins</h1><main>", 1), "", "✗ The check fails"),
        (re.sub(' data-fingerprint="\\w+"', "", forged, count=1), reply.text, "✓ The check holds, so far"),
        (honest[: honest.index("</section>")], "", "Could not read this"),
    ]
    (tmp_path / "checker.html").write_text(checker_page(), "utf-8")
    async with phone() as page:
        await page.goto((tmp_path / "checker.html").as_uri())
        for number, (text, posted, heading) in enumerate(files):
            await page.fill("#hash", posted)
            await page.set_input_files("#file", {"name": f"{number}.html", "mimeType": "", "buffer": text.encode()})
            await expect(page.locator("#heading")).to_have_text(heading)
    assert fingerprint in verdict(honest.replace("\n", "\r\n"))
    for text, _, _ in files[3:5]:
        with pytest.raises(Tampered, match="fingerprint"):
            verdict(text)


@needs_browser
def test_what_cannot_be_read_is_not_called_a_failure(seen):
    for result in seen["nonsense"]:
        assert result["state"] == "unreadable", result
        assert "could not be checked" not in result["message"]


@needs_browser
def test_it_says_where_text_is_cut_off(seen):
    in_receipt, in_export = seen["cut"]
    assert in_receipt["state"] == in_export["state"] == "unreadable"
    assert f"cut off at line 1, column {len(ONE[:-9].rstrip())}," in in_receipt["message"]
    assert f"cut off at line {len(TRUE.splitlines()) - 5}," in in_export["message"]


@needs_browser
def test_every_receipt_in_a_paste_is_checked(seen):
    assert [result["state"] for result in seen["several"]] == ["holds", "holds", "fails"]


@needs_browser
def test_tapping_check_after_picking_a_file_checks_the_file(seen):
    assert [result["state"] for result in seen["tapped"]] == ["holds", "holds"]


@needs_browser
def test_a_picked_export_shows_its_entry_count_and_last_hash(seen):
    for result in seen["picked"]:
        assert result["ok"], result
        assert "8 entries" in result["message"]
        assert sample()["last_hash"] in result["message"]


@needs_browser
@pytest.mark.parametrize("lucky", ["clover", '{"n": `7`} *_|_* \\ “é” 🐉'])
async def test_the_proof_message_holds_as_discord_formats_it(table, tmp_path, lucky):
    await table.do(":as ana", "/game new system:chronopia opponent:@bo", ":as bo")
    joined = await table.table.say(f"/game join lucky:{lucky}")
    await table.do(":as ana", "/roll dice:d20")
    proof = (await table.table.say(":press Proof")).reply
    markdown = compose(proof.wording).content
    assert "`{" in markdown
    selected = "Skyref [APP] — Today at 12:00\n" + markdown.replace("`", "") + "\nOnly you can see this"
    altered = markdown.replace('"dice": [[20, ', '"dice": [[20, 2')
    salted = {"salt": compose(joined.reply.wording).content}
    steps = {
        "pasted": [("paste", text) for text in (markdown, selected, altered)],
        "mangled": [("paste", text, salted) for text in mangled(selected)],
    }

    seen = await in_browser(steps, tmp_path)
    for result in seen["mangled"]:
        assert "Matches the channel: salt." in result["message"], result
    copied, highlighted, forged = seen["pasted"]
    assert (copied["state"], highlighted["state"], forged["state"]) == ("holds", "holds", "fails")
    assert "on a d20" in copied["message"]
    assert "each die's size" in copied["message"]
