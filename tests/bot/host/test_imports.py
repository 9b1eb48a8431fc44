import subprocess
import sys


def test_the_bot_starts_without_the_libraries_that_only_a_board_needs():
    """Between them they add about half to its memory."""
    script = "import sys, skyref_bot.slash.running; print(sorted({'shapely', 'PIL'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
