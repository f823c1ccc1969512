"""The command inside the package, the example and the manual."""

import re
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import liza

ROOT = Path(__file__).parents[2]
LIZA = [sys.executable, "-m", "liza"]


def test_the_packages_command_prints_and_exits_as_the_binary(command):
    ran = subprocess.run([*LIZA, "sim", "gen5/reference", "--json", "--lang=en"], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (0, command("sim gen5/reference --json") + "\n")
    assert subprocess.run([*LIZA, "sim", "gen5/nothing"], capture_output=True).returncode == 2
    assert command("--version") == f"liza {liza.__version__}"


def test_ctrl_c_ends_the_packages_command_while_it_waits_for_input():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*LIZA, "play", "gen5/reference"], **pipes) as playing:
        playing.stdout.readline()
        playing.send_signal(signal.SIGINT)
        assert playing.wait(30) in (-signal.SIGINT, 130)


def test_the_example_finds_a_fair_duel_and_draws_it(desk, capsys):
    found = runpy.run_path(str(ROOT / "examples/balance.py"))
    assert "<polyline" in Path("balance.html").read_text(encoding="utf-8")
    assert found["before"]["win_rate"] < 0.4 and found["fair"]["value"] > 410_000
    assert abs(found["after"]["win_rate"] - 0.5) < 0.05
    assert "balance.html" in capsys.readouterr().out


def test_the_manuals_examples_run(desk):
    manual = "".join((ROOT / page).read_text(encoding="utf-8") for page in ("README.md", "docs/python.md"))
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    names = {}
    for block in blocks:
        exec(block, names)
    assert names["fight"].winner in ("A", "B")
