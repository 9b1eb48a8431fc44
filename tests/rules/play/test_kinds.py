import subprocess
import sys


def test_importing_the_referee_is_enough_to_make_any_action_from_its_json():
    script = """
import importlib, pkgutil
import skyref_rules.referee
from skyref_rules.play.action import _KINDS

known = set(_KINDS)
for module in pkgutil.walk_packages(skyref_rules.__path__, "skyref_rules."):
    importlib.import_module(module.name)
print(sorted(set(_KINDS) - known))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
