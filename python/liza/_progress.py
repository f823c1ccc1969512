"""A long run's progress bar."""

import sys
import time
from typing import Any

# A shorter run shows no bar.
PATIENCE_SECONDS = 0.5
# Between two states of the bar in a log, which keeps them all.
LOG_SECONDS = 10.0


class Bar:
    """Without a cluster, it is only for a person who is watching."""

    def __init__(self, is_on_cluster: bool) -> None:
        self._notebook = "ipykernel" in sys.modules
        is_watched = self._notebook or (sys.stderr is not None and sys.stderr.isatty())
        self._is_wanted = is_on_cluster or is_watched
        self._interval = 0.1 if is_watched else LOG_SECONDS
        self._start = time.monotonic()
        self._bar: Any = None

    def show(self, done: int, expected: int) -> None:
        if not self._is_wanted or not expected or time.monotonic() - self._start < PATIENCE_SECONDS:
            return
        if self._bar is None:
            from tqdm import tqdm

            file = NotebookLine() if self._notebook else None
            self._bar = tqdm(
                total=expected,
                initial=done,
                unit="",
                unit_scale=True,
                leave=False,
                file=file,
                mininterval=self._interval,
            )
        self._bar.total = expected
        self._bar.update(max(0, done - self._bar.n))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class NotebookLine:
    """One output that each write replaces. On standard error, every state of the bar would stay in the saved file."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self._output = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, line: str) -> None:
        self._output.update({"text/plain": line.strip()}, raw=True)

    def flush(self) -> None:
        pass
