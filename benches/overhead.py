"""Times studies by the command, by Python and by a local cluster, on the same cores. Linux only.

usage: python benches/overhead.py LIZA [memory | sim | sweep | matrix]...

LIZA is a release build of the command, and this Python must have a release build of the package, with Dask.

A shared machine's speed drifts by far more than the overhead. So the command and its rival take turns of a fraction of
a second, each with the other stopped, and each is timed by the sum of its turns. That is a little hard on Dask, whose
timers run on while it is stopped.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from distributed import Client, LocalCluster

import liza

SECONDS = 26
TURN_SECONDS = 0.25
CORES = os.cpu_count() or 1
SPAWN = multiprocessing.get_context("spawn")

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


def cluster() -> LocalCluster:
    return LocalCluster(
        n_workers=CORES,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        processes=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def command(binary: str, study: str, size: int) -> str:
    words = [binary, *STUDIES[study][0].split(), str(size), f"--threads={CORES}", "--json", "--lang=en"]
    return subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout.rstrip()


def contestant(way: str, binary: str, study: str, size: int, pipe: Connection) -> None:
    """Stops its own group of processes when it is ready, and sends its answer when it has one."""
    os.setpgid(0, 0)
    with ExitStack() as stack:
        client = stack.enter_context(Client(stack.enter_context(cluster()))) if way == "Dask" else None
        os.killpg(0, signal.SIGSTOP)
        how = {"threads": CORES, "client": client}
        pipe.send(command(binary, study, size) if way == "command" else STUDIES[study][1](size, how).to_json())


def size_for(binary: str, study: str) -> int:
    size = 100
    while True:
        start = time.perf_counter()
        command(binary, study, size)
        if (taken := time.perf_counter() - start) > SECONDS / 8:
            return int(size * SECONDS / taken)
        size *= 3


def race(binary: str, study: str, size: int, rival: str) -> None:
    running = {}
    for way in ("command", rival):
        ours, theirs = SPAWN.Pipe()
        process = SPAWN.Process(target=contestant, args=(way, binary, study, size, theirs))
        process.start()
        theirs.close()
        assert process.pid is not None
        os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        running[way] = (process, process.pid, ours)
    taken, answers = dict.fromkeys(running, 0.0), set()
    while running:
        for way, (process, group, pipe) in list(running.items()):
            start = time.perf_counter()
            os.killpg(group, signal.SIGCONT)
            is_done = pipe.poll(TURN_SECONDS)
            taken[way] += time.perf_counter() - start
            if is_done:
                answers.add(pipe.recv())
                process.join()
                del running[way]
            else:
                os.killpg(group, signal.SIGSTOP)
    if len(answers) > 1:
        sys.exit("the answers differ")
    own, plain = taken[rival], taken["command"]
    print(f"  {rival:6} {own:5.1f} s against {plain:4.1f} s {own / plain - 1:+7.1%}", flush=True)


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
    for name in wanted:
        if name in STUDIES:
            size = size_for(sys.argv[1], name)
            print(f"liza {STUDIES[name][0]} {size}")
            for rival in ("Python", "Dask"):
                race(sys.argv[1], name, size, rival)
        else:
            # The client is apart from this process, which holds the scheduler.
            with cluster() as local, SPAWN.Pool(1) as apart:
                apart.apply(memory, [local.scheduler_address])
