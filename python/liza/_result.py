"""What a question came to."""

from __future__ import annotations

import html
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas


def frame(rows: Iterable[Iterable[object]], titles: list[str]) -> pandas.DataFrame:
    try:
        import pandas
    except ImportError as cause:
        raise ImportError("`to_frame` needs pandas: run `pip install pandas`", name="pandas") from cause
    cells = [[math.nan if cell is None or cell == "" else cell for cell in row] for row in rows]
    return pandas.DataFrame(cells, columns=titles)


class Fields(Mapping[str, Any]):
    """A JSON object of the command's."""

    def __init__(self, written: str) -> None:
        self._json = written
        self._fields: dict[str, Any] = json.loads(written)

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def to_json(self) -> str:
        """As the command prints it with `--json`."""
        return self._json


class Result(Fields):
    """An answer: a mapping of the fields that the command gives with `--json`.

    It prints as the command's report, and a notebook shows it with its charts.
    """

    def __init__(self, written: str, text: str, page: str, table: str) -> None:
        super().__init__(written)
        self._text, self._page, self._table = text, page, table

    def to_frame(self) -> pandas.DataFrame:
        """The table that `--csv` writes, with NaN for an empty cell. Needs pandas."""
        titles, *rows = json.loads(self._table) or [[]]
        return frame(rows, titles)

    def to_html(self) -> str:
        """The page that `--html` writes: one file with its charts, and nothing to load."""
        return self._page

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and the notebook's apart.
        fit = "this.style.height = (this.contentDocument.body.offsetHeight || 640) + 'px'"
        return (
            f'<iframe title="Liza" sandbox="allow-same-origin" onload="{fit}" '
            f'style="width: 100%; height: 640px; border: 0" srcdoc="{html.escape(self._page)}"></iframe>'
        )
