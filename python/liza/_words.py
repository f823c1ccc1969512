"""Python's values, as the command's words."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from ._error import Error

Value: TypeAlias = float | bool | str
Changes: TypeAlias = Mapping[str, Value]
Name: TypeAlias = str | os.PathLike[str]
Language: TypeAlias = Literal["en", "es"]


def word(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return name(value)
    written = str(value).lower().removesuffix(".0")
    # The command refuses 1.234 as ambiguous, since people also write thousands so.
    return written + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", written) else written


def name(source: Name) -> str:
    """A path is always a file or a folder, even one that is called as a built-in ruleset is."""
    return source if isinstance(source, str) else os.path.join(os.curdir, source)


def words(values: Iterable[object]) -> list[str]:
    """A lone string or path is a list of one."""
    return [word(value) for value in ([values] if isinstance(values, str | os.PathLike) else values)]


def assignments(changes: Mapping[str, object] | None) -> list[str]:
    return [f"{path}={word(value)}" for path, value in (changes or {}).items()]


def is_spanish(lang: Language) -> bool:
    if lang not in ("en", "es"):
        raise Error(f"`lang` cannot be {lang!r}", 'write "en" or "es"')
    return lang == "es"
