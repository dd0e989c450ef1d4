"""Help, the man page, and mistakes that any command can meet."""

from cli.support import assert_explained, cameo
from harness.paths import CAMEO
from harness.process import run
from scripts import man_page


def test_the_man_page_says_what_the_help_says():
    assert man_page.PAGE.read_text() == man_page.render(), "run: python3 scripts/man_page.py"


def test_help_opens_with_examples():
    assert cameo(status=2).stdout == cameo("--help").stdout
    assert cameo("--help").stdout.startswith("Examples:\n  cameo ")
    assert cameo("help", "run").stdout == cameo("run", "-h").stdout


def test_mistakes():
    assert_explained(cameo("\x1b[2J", status=2), "'\\x1b[2J' is not a command", "--help")
    assert_explained(cameo("ps", "--all", status=2), "no option --all", "cameo ps [--json]")
    assert_explained(cameo("attach", "lib.so", status=2), "PID is missing", "LIB PID")
    full = run(["sh", "-c", '"$0" --version >/dev/full', CAMEO], status=1)
    assert_explained(full, "No space left", "elsewhere")
