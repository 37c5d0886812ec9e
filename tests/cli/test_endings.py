"""However the command is cut off, it says so in a line and gives no traceback."""

import errno
import json
import subprocess
import sys

import pytest

from analyzer.cli import main
from analyzer.cli.commands import is_closed_pipe

EARLY_CTRL_C = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name.startswith(("analyzer.model", "argparse")):
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from analyzer.cli import main
sys.exit(main(["solve", "--examples"]))
"""


def test_ctrl_c_while_the_command_loads():
    done = subprocess.run([sys.executable, "-c", EARLY_CTRL_C], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("solve --hand r1 >&-", "standard output is closed"),
        ("solve - <&-", "standard input is closed"),
        ("review - <&-", "standard input is closed"),
        ("solve <&-", "nothing to solve"),
        ("solve --hand r14 2>&-", ""),
    ],
)
def test_a_closed_stream(line, said):
    command = ["sh", "-c", f'"$0" -m analyzer {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(said) and "Traceback" not in done.stderr


def test_a_closed_pipe_as_windows_reports_it():
    error = OSError(errno.EINVAL, "Invalid argument")
    assert is_closed_pipe(error, "win32") and not is_closed_pipe(error, "linux")
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.toml"), "win32")


def test_a_pattern_that_the_shell_left_alone(tmp_path, capsys):
    for name in ("a", "b"):
        (tmp_path / f"{name}.toml").write_text('hand = "r1-3"')
    assert main(["solve", "--json", str(tmp_path / "*.toml")]) == 0
    assert [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()] == ["a", "b"]
