"""Freezes a release from the scripts in its folder: PYTHONPATH=tests python tests/releases/freeze.py FOLDER"""

import asyncio
import json
import shutil
import sys
import tempfile
from pathlib import Path

from skyref_bot.host.backups import backup
from support.interface import interface
from support.table import seated


async def freeze(release, scratch):
    def lines(name):
        return (release / name).read_text("utf-8").splitlines()

    async with seated(scratch) as table:
        exported = await table.do(*lines("playing.txt"), "/game export")
        answers = [{"line": line, "facts": (await table.do(line)).facts} for line in lines("questions.txt")]
        backup(scratch / "skyref.db", release / "database.sqlite3")
    shutil.copy(exported.files[0], release / "export.json")
    (release / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    (release / "interface.json").write_text(json.dumps(interface(), indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(freeze(Path(sys.argv[1]), Path(folder)))
