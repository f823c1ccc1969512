"""`tools/python test` runs these, with the workspace's own build of the module and of the command."""

import signal
import subprocess
from pathlib import Path

import pytest

RULES = """
[game]
round = "round"
limit = 100

[pool.hp]
default = 30
vital = true

[stat]
atk = 10
slips = 0

[clock.round]
of = "field"

[clock.battle]
of = "field"
every = 1
do = "step(field, round); for u in units { decide(u) }; for u in units highest u.atk { perform(u) }"

[ability.punch]
hit = '''
let divisor = if time == 1 and chance(slip, source.slips) { 0 } else { 1 }
if chance(hit, 0.7) { target.hp -= source.atk / divisor } else { source.hp -= 1 / divisor }
'''

[preset.boxer]
abilities = ["punch"]

[preset.brawler]
abilities = ["punch"]
stats = { atk = 15, hp = 20 }

[preset.novice]
abilities = ["punch"]
stats = { atk = 8 }

[tally]
damage = { pool = "hp", counts = "lost" }
"""

DUEL = """
rules = ".."

[[side]]
unit = [{ id = "red", preset = "boxer" }]

[[side]]
unit = [{ id = "blue", preset = "boxer" }]
"""

STRICT = """
extends = "../ring"
preset.brawler.unmodelled = "his temper"
require.strength = { if = "source.atk > 8", of = "unit", reason = "too weak" }
"""

# A patch with a spreadsheet, and a scenario with a card of its own.
FILES = {
    "ring/rules.toml": RULES,
    "ring/scenarios/duel.toml": DUEL,
    "patch/rules.toml": 'extends = "../ring"\n[[spreadsheet]]\nfile = "units.csv"\nholds = "presets"\n',
    "patch/units.csv": "id,atk\nnovice,15\n",
    "strict/rules.toml": STRICT,
    "own.toml": DUEL.replace('".."', '"patch"') + "[preset.boxer]\nstats = { atk = 16 }\n",
}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A working folder with a small game. A unit's `slips` is the chance that its first punch faults."""
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return Path()


@pytest.fixture
def command():
    """What the Rust binary prints for a line of arguments."""

    def run(line, status=0):
        ran = subprocess.run(["liza", *line.split(), "--lang=en"], capture_output=True, encoding="utf-8")
        assert ran.returncode == status, ran.stderr
        return ran.stdout.removesuffix("\n")

    return run


@pytest.fixture(autouse=True, scope="session")
def hear_ctrl_c():
    """A job in the background starts deaf to it, and so would its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
