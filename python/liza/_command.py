"""Asks through the command's own arguments, so that the two cannot disagree."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, TypeAlias

from . import _native
from ._cluster import Client, Post
from ._error import Error
from ._language import Language, is_spanish
from ._progress import Bar
from ._result import Result

# A scenario's name, and each path to change in it with its value.
Named: TypeAlias = tuple[str, list[tuple[str, str]]]
Prepared: TypeAlias = Sequence[tuple[str, Named]]

# Where a keyword is not its option's name.
KEYWORDS = {"preset": "presets", "scenario": "scenarios", "set": "changes", "stat": "stats", "step": "steps"}


def ask(arguments: list[str], lang: Language | None, client: Client | None = None, prepared: Prepared = ()) -> Result:
    """`prepared` are the variants and opponents that the arguments name."""
    written, text, page, table, cautions = run(arguments, lang, client, prepared)
    result = Result(written, text, page, table)
    # The command would tell this by its exit status.
    if faults := result.get("faults"):
        cause = "".join(f" ({cause['message']})" for cause in result["fault_causes"][:1])
        cautions.append(
            f"combates fallidos, que no cuentan en ninguna tasa: {faults}{cause}; mira `fault_causes`"
            if is_spanish(lang)
            else f"faulted fights, which no rate counts: {faults}{cause}; see `fault_causes`"
        )
    for caution in cautions:
        warnings.warn(in_python(caution), stacklevel=3)
    return result


def look(command: str, arguments: list[str], lang: Language | None) -> list[Any]:
    return list(json.loads(run([command, "--json", *arguments], lang)[0]))


def run(
    arguments: list[str], lang: Language | None, client: Client | None = None, prepared: Prepared = ()
) -> tuple[str, str, str, str, list[str]]:
    with ExitStack() as stack:
        bar = stack.enter_context(closing(Bar(client is not None)))
        post = None if client is None else stack.enter_context(closing(Post(client)))
        try:
            return _native.ask(arguments, list(prepared), is_spanish(lang), bar.show, post)
        except Error as error:
            if error.path is not None or "--" not in str(error):
                raise
            help = None if error.help is None or "`--help`" in error.help else in_python(error.help)
            raise Error(in_python(error.message), help) from None


def in_python(message: str) -> str:
    """With `fail_over` for `--fail-over <X>`, and `error=0.1` for `--error 0.1`."""
    option = re.compile(r"(?<![\w-])--([a-z][a-z-]*)(?: <[^>]*>)?( (?=\d))?")

    def keyword(found: re.Match[str]) -> str:
        return KEYWORDS.get(found[1], found[1].replace("-", "_")) + ("=" if found[2] else "")

    return option.sub(keyword, message)
