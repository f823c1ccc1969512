"""A cluster gives one machine's bytes. Its workers are in another folder, so they cannot read the game's files."""

import importlib
import os
import re
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import Client, LocalCluster

import liza
from liza import _cluster, _native

DUEL = "gen5/reference"
THREADS = 2
# A variant is given up only after its first 32 fights, or after a multiple of these.
SPAN = 2**17

pytestmark = pytest.mark.filterwarnings("ignore:faulted fights")


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=THREADS,
            threads_per_worker=1,
            host="127.0.0.1",
            protocol="tcp",
            processes=True,
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def before_receiving(monkeypatch):
    """Calls a function with the post, each time the client waits for an answer."""

    def install(then):
        receive = _cluster.Post.receive

        def watched(post):
            then(post)
            return receive(post)

        monkeypatch.setattr(_cluster.Post, "receive", watched)

    return install


def slipping(chance):
    return liza.Scenario("ring/duel", {"unit.red.slips": chance})


QUESTIONS = {
    "to a precision": lambda **how: liza.sim(DUEL, error=0.01, **how),
    "own cards over a patch": lambda **how: liza.sim("own.toml", fights=100, **how),
    "some faults": lambda **how: liza.sim(slipping(0.1), fights=100, **how),
    "mostly faults": lambda **how: liza.sim(slipping(0.9), fights=10**9, **how),
    "summons and equipment": lambda **how: liza.sim("sword-x-staff/duel", equipment=True, fights=40, **how),
    "compare to a precision": lambda **how: liza.compare(DUEL, {"ability.ember.power": 60}, error=0.02, **how),
    "compare against a field": lambda **how: liza.compare(
        "ring/duel", {"unit.red.slips": 0.1}, {"unit.red.slips": 1}, {"unit.red.atk": 10}, against="all", **how
    ),
    "sweep": lambda **how: liza.sweep("ring/duel", {"unit.red.atk": (5, 15, 5), "unit.red.hp": (20, 30, 10)}, **how),
    "matrix": lambda **how: liza.matrix("patch", **how),
    "teams": lambda **how: liza.matrix("ring", team=2, matchups=32, fights=50, **how),
    "teams that are refused": lambda **how: liza.matrix("strict", team=2, matchups=32, fights=50, **how),
    "what is not simulated": lambda **how: liza.matrix("strict", fights=7, **how),
    "diff": lambda **how: liza.diff("ring", "patch", **how),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_cluster_gives_the_answer_of_one_machine(name, client, desk, before_receiving):
    waits = []
    before_receiving(waits.append)
    assert QUESTIONS[name](client=client).to_json() == QUESTIONS[name]().to_json()
    assert waits


def test_a_variant_is_given_up_at_the_same_fight(client, desk):
    def ask(**how):
        brief = liza.Scenario("ring/duel", {"unit.red.hp": 1, "unit.blue.hp": 1, "unit.red.atk": 11})
        return liza.compare(brief, {"unit.red.slips": 0.51}, fights=SPAN + 1000, seed=2, **how)

    result = ask(client=client)
    assert (result["baseline"]["fights"], result["variants"][0]["rate"]["fights"]) == (SPAN + 1000, SPAN)
    assert result == ask()


def test_a_billion_fights_go_out_a_few_errands_at_a_time_and_stop_on_ctrl_c(client, before_receiving, capsys):
    out = []

    def count(post):
        out.append(len(post._out))
        if "/1.00G" in capsys.readouterr().err:
            signal.raise_signal(signal.SIGINT)

    before_receiving(count)
    with pytest.raises(KeyboardInterrupt):
        liza.sim(DUEL, fights=10**9, client=client)
    assert max(out) == 4 * THREADS


def test_rules_go_once_and_do_not_stay_on_the_scheduler(client, desk, monkeypatch):
    with Path("ring/rules.toml").open("a") as rules:
        rules.write("#" * 100_000)
    send, sizes = _cluster.Post.send, []

    def weigh(post, errand, rules):
        sizes.append(len(errand))
        send(post, errand, rules)

    monkeypatch.setattr(_cluster.Post, "send", weigh)
    assert liza.sim("ring/duel", client=client)["fights"] == 10_000
    assert len(sizes) > 1 and max(sizes) < 1000
    # This follows the deletion on the same connection.
    client.submit(int, pure=False).result()
    assert not client.cluster.scheduler.extensions["variables"].variables


def test_bad_rules_fail_before_the_client_is_used(desk):
    unusable = SimpleNamespace(status="running")
    with pytest.raises(liza.Error, match="atak"):
        liza.compare("ring/duel", {"unit.red.atak": 1}, client=unusable)
    Path("patch/rules.toml").write_text('extends = "../rung"')
    with pytest.raises(liza.Error, match="rung"):
        liza.diff("ring", "patch", client=unusable)
    with pytest.raises(liza.Error, match="too weak"):
        liza.matrix("strict", changes={"preset.*.atk": 1}, client=unusable)


@pytest.mark.parametrize(("build", "words"), [("0.0.9+old", "has Liza 0.0.9+old"), (None, "cannot import Liza")])
def test_a_worker_with_another_version_or_none_is_refused(build, words, client, monkeypatch):
    def become(build, dask_worker):
        if not hasattr(dask_worker, "liza"):
            dask_worker.liza = importlib.import_module("liza")
        for name in ("_native", "_cluster"):
            sys.modules[f"liza.{name}"] = getattr(dask_worker.liza, name) if build else None
        dask_worker.liza._native.BUILD = build

    worker = min(client.nthreads())
    message = f"{words}, and the client has Liza {liza.__version__}+"
    try:
        client.run(become, build, workers=[worker])
        with pytest.raises(liza.Error, match=re.escape(f"{worker} {message}")):
            liza.sim(DUEL, client=client)
        # As if they had joined during the run.
        client.run(become, build)
        checks = iter([lambda _: None, _cluster.Post._check_workers])
        monkeypatch.setattr(_cluster.Post, "_check_workers", lambda post: next(checks)(post))
        with pytest.raises(liza.Error, match=re.escape(message)):
            liza.sim(DUEL, client=client)
    finally:
        client.run(become, _native.BUILD)


def test_a_panic_is_an_ordinary_exception(client, monkeypatch):
    send = _cluster.Post.send
    # The first errand ends with a piece of variant 0: fights 32 to 64, and no trial. There is no variant 100.
    whole, spoilt = bytes([0, 32, 64, 0, 0]), bytes([100, 32, 64, 0, 0])
    monkeypatch.setattr(
        _cluster.Post, "send", lambda post, errand, rules: send(post, errand.replace(whole, spoilt), rules)
    )
    with pytest.raises(RuntimeError, match="a bug in Liza: no entry"):
        liza.compare(DUEL, {"ability.ember.power": 60}, client=client)
    with pytest.raises(liza.Error, match="damaged"):
        _native.work(b"", [])


def test_python_the_command_and_a_cluster_that_loses_a_worker_agree(client, command, before_receiving):
    client.wait_for_workers(THREADS)
    doomed, waits = [min(client.run(os.getpid).values())], []

    def kill(post):
        waits.append(post)
        if len(waits) == 10:
            os.kill(doomed.pop(), signal.SIGKILL)

    before_receiving(kill)
    survived = liza.sim(DUEL, fights=100_000, seed=3, client=client)
    assert not doomed
    assert survived.to_json() == liza.sim(DUEL, fights=100_000, seed=3).to_json()
    assert survived.to_json() == command(f"sim {DUEL} -n 100000 --seed 3 --json")
