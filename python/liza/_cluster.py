"""Carries a run's errands to Dask's workers. Rust cuts the errands and merges their answers."""

from __future__ import annotations

import functools
import importlib
import pkgutil
import time
import uuid
from collections import deque
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from . import _native
from ._error import Error
from ._language import is_spanish, mistake

if TYPE_CHECKING:
    from distributed import Client as Client
    from distributed import Future, Variable
else:
    # Dask may not be installed.
    Client = Any

# Between two counts of the cluster's threads, since workers come and go.
RECOUNT_SECONDS = 1.0


# A client of any version finds this function and `_native.BUILD` by name, and passes its build first.
def play(client_build: str, *errand: Any) -> bytes:
    from distributed import get_worker

    # This worker may have joined since the client looked.
    if client_build != _native.BUILD:
        raise refusal(get_worker().address, _native.BUILD, client_build)
    work, rules = errand
    return _native.work(work, [fetch(name) for name in rules])


@functools.lru_cache(maxsize=16)
def fetch(name: str) -> bytes:
    from distributed import Variable

    # It is missing only once its run has ended.
    return bytes(Variable(name).get(timeout=1))


def refusal(worker: str, build: str | None, client_build: str) -> Error:
    if is_spanish():
        has = f"tiene Liza {build}" if build else "no puede importar Liza"
        return Error(
            f"el trabajador de {worker} {has}, y el cliente tiene Liza {client_build}",
            "instala en cada trabajador la versión de Liza del cliente, y reinícialos",
        )
    has = f"has Liza {build}" if build else "cannot import Liza"
    return Error(
        f"the worker at {worker} {has}, and the client has Liza {client_build}",
        "install the client's version of Liza on every worker, and restart them",
    )


class Post:
    """One run's errands, oldest first."""

    def __init__(self, client: Client) -> None:
        if getattr(client, "status", None) != "running":
            raise mistake(
                f"`client` must be an open `distributed.Client`, not {client!r}",
                f"`client` debe ser un `distributed.Client` abierto, no {client!r}",
            )
        self._client = client
        self._out: deque[Future] = deque()
        self._rules: list[Variable] = []
        self._threads, self._counted_at = 0, float("-inf")

    def threads(self) -> int:
        if time.monotonic() - self._counted_at > RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    def share(self, rules: bytes) -> None:
        from distributed import Variable

        if not self._rules:
            self._check_workers()
        # Not in each task, since Dask logs its latest messages whole. Nor as a future, whose worker would attract them.
        self._rules.append(Variable(client=self._client))
        self._rules[-1].set(rules)

    def send(self, errand: bytes, rules: list[int]) -> None:
        from toolz import pipe

        names = [self._rules[number].name for number in rules]
        # By name, since a worker that cannot unpickle its task dies without a word, and the scheduler needs no Liza.
        task = (__name__, importlib.import_module, methodcaller("play", _native.BUILD, errand, names))
        self._out.append(self._client.submit(pipe, *task, key=f"liza-{uuid.uuid4()}"))

    def receive(self) -> bytes:
        try:
            answer: bytes = self._out.popleft().result()
        except ImportError:
            # One has joined since the first check.
            self._check_workers()
            raise
        return answer

    def forget(self) -> None:
        # Dask drops a task when the last reference to its future goes.
        self._out.clear()

    def close(self) -> None:
        self.forget()
        for rules in self._rules:
            rules.delete()

    def _check_workers(self) -> None:
        # Any other failure is a worker that is leaving, which does no harm.
        for worker, found in self._client.run(pkgutil.resolve_name, "liza._native:BUILD", on_error="return").items():
            if isinstance(found, ImportError):
                raise refusal(worker, None, _native.BUILD) from found
            if isinstance(found, str) and found != _native.BUILD:
                raise refusal(worker, found, _native.BUILD)
