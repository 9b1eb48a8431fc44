"""A page that is one file cannot import, so its modules are joined."""

import re
from collections.abc import Iterable
from importlib.resources import files


def joined(package: str, modules: Iterable[str], giving: str = "") -> str:
    """An expression that runs the modules in one scope, and has the value of one of their names.

    Each import must take one line, and no two modules may give the same name to different things.
    """
    source = "\n".join(files(package).joinpath(f"{module}.js").read_text(encoding="utf-8") for module in modules)
    body = re.sub(r"^import .*;\n|^export ", "", source, flags=re.MULTILINE)
    return f'(() => {{\n"use strict";\n{body}\nreturn {giving};\n}})();\n'
