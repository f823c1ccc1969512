"""Times studies by the command, by Python and by a local cluster, on the same cores. Linux only.

usage: python benches/overhead.py LIZA [memory | sim | sweep | matrix]...

LIZA is a release build of the command, and this Python must have a release build of the package, with Dask.
"""

import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

import liza

ROUNDS = 5
SECONDS = 24
CORES = os.cpu_count() or 1

# Each is a command that ends in the option for its size, and the same in Python. The matrix is mostly linking.
STUDIES: dict[str, tuple[str, Callable[[int, dict[str, Any]], liza.Result]]] = {
    "sim": ("sim gen5/reference -n", lambda size, how: liza.sim("gen5/reference", fights=size, **how)),
    "sweep": (
        "sweep sword-x-staff/duel --vary unit.paladin.atk=400000..598000:2000 -n",
        lambda size, how: liza.sweep(
            "sword-x-staff/duel", {"unit.paladin.atk": (400_000, 598_000, 2000)}, fights=size, **how
        ),
    ),
    "matrix": ("matrix tft --team 4 --matchups", lambda size, how: liza.matrix("tft", team=4, matchups=size, **how)),
}


def timed(run: Callable[[int], str], size: int) -> tuple[float, str]:
    start = time.perf_counter()
    answer = run(size)
    return time.perf_counter() - start, answer


def race(client: Client, binary: str, study: str) -> None:
    line, ask = STUDIES[study]

    def command(size: int) -> str:
        words = [binary, *line.split(), str(size), f"--threads={CORES}", "--json", "--lang=en"]
        return subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout.rstrip()

    ways: dict[str, Callable[[int], str]] = {
        "command": command,
        "Python": lambda size: ask(size, {"threads": CORES}).to_json(),
        "Dask": lambda size: ask(size, {"client": client}).to_json(),
    }
    size = 100
    while (taken := timed(command, size)[0]) < 0.9 * SECONDS:
        size = int(size * min(SECONDS / taken, 100))
    # The order turns, so that no way always follows the same one.
    orders = [[*list(ways)[turn % 3 :], *list(ways)[: turn % 3]] for turn in range(ROUNDS)]
    rounds = [{name: timed(ways[name], size) for name in order} for order in orders]
    if len({answer for results in rounds for _, answer in results.values()}) > 1:
        sys.exit("the answers differ")
    print(f"liza {line} {size}")
    for name in ways:
        taken = statistics.median(results[name][0] for results in rounds)
        over = sorted(results[name][0] / results["command"][0] - 1 for results in rounds)
        print(f"  {name:8} {taken:6.1f} s {statistics.median(over):+7.1%} ({over[0]:+.1%} to {over[-1]:+.1%})")


def memory(address: str) -> None:
    one_blow = liza.Scenario("gen5/reference", {"unit.ninetales.hp": 1, "unit.venusaur.hp": 1})
    with Client(address) as client:
        for fights in (10**6, 10**9):
            liza.sim(one_blow, fights=fights, client=client)
            peak = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
            print(f"the client's peak after {fights:,} fights: {int(peak) / 1024:.1f} MiB", flush=True)


if __name__ == "__main__":
    wanted = sys.argv[2:] or ["memory", *STUDIES]
    if len(sys.argv) < 2 or not {*wanted} <= {"memory", *STUDIES}:
        sys.exit(__doc__)
    with (
        LocalCluster(
            n_workers=CORES,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp",
            processes=True,
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster) as client,
    ):
        if "memory" in wanted:
            # This process also holds the scheduler.
            with multiprocessing.get_context("spawn").Pool(1) as apart:
                apart.apply(memory, [cluster.scheduler_address])
        for study in filter(wanted.__contains__, STUDIES):
            race(client, sys.argv[1], study)
