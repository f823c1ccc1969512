"""Times one simulation by the command, by Python and by a local cluster, on the same cores. Unix only.

usage: python benches/overhead.py LIZA [SCENARIO [SECONDS]]

LIZA is a release build of the command, and this Python must have a release build of the package, with Dask.
"""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from distributed import Client, LocalCluster

import liza

ROUNDS = 3
CORES = os.cpu_count() or 1


def timed(run: Callable[[int], str], fights: int) -> tuple[float, str]:
    start = time.perf_counter()
    answer = run(fights)
    return time.perf_counter() - start, answer


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(client: Client, binary: str, scenario: str = "gen5/reference", seconds: str = "25") -> None:
    def command(fights: int) -> str:
        line = [binary, "sim", scenario, f"-n{fights}", f"--threads={CORES}", "--json", "--lang=en"]
        return subprocess.run(line, capture_output=True, check=True, encoding="utf-8").stdout.rstrip()

    ways: dict[str, Callable[[int], str]] = {
        "command": command,
        "Python": lambda fights: liza.sim(scenario, fights=fights, threads=CORES).to_json(),
        "Dask": lambda fights: liza.sim(scenario, fights=fights, client=client).to_json(),
    }
    fights = 1000
    while (taken := timed(command, fights)[0]) < 1:
        fights *= 4
    fights = int(fights * float(seconds) / taken)

    ways["Dask"](10**6)
    print(f"the client's peak after 1,000,000 fights: {peak_mib():.0f} MiB")
    rounds = [{name: timed(run, fights) for name, run in ways.items()} for _ in range(ROUNDS)]
    if len({answer for results in rounds for _, answer in results.values()}) > 1:
        sys.exit("the answers differ")
    print(f"the client's peak after {ROUNDS} runs of {fights:,} fights: {peak_mib():.0f} MiB")
    for name in ways:
        taken = statistics.median(results[name][0] for results in rounds)
        over = statistics.median(results[name][0] / results["command"][0] - 1 for results in rounds)
        print(f"{name:8} {taken:6.1f} s {over:+7.1%}")


if __name__ == "__main__":
    if len(sys.argv) < 2:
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
        measure(client, *sys.argv[1:])
