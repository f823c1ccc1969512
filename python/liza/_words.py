"""Python's values, as the command's words."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from ._error import Error

Value: TypeAlias = float | bool | str | Sequence[float] | Sequence[str]
Changes: TypeAlias = Mapping[str, Value]
Name: TypeAlias = str | os.PathLike[str]
Language: TypeAlias = Literal["en", "es"]


def word(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return name(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(words(value))}]"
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


def options(**values: object) -> list[str]:
    """A list repeats its option, and a trailing `_` is dropped from a keyword."""
    written = []
    for key, value in values.items():
        option = "--" + key.rstrip("_").replace("_", "-")
        if isinstance(value, list):
            written += [f"{option}={each}" for each in value]
        elif value is True:
            written.append(option)
        elif value is not None and value is not False:
            written.append(f"{option}={word(value)}")
    return written


def whole(keyword: str, value: object) -> int:
    written = word(value)
    if not written.isdecimal() or int(written) >= 2**64:
        raise Error(f"`{keyword}` cannot be {value!r}", "write a whole number, from 0")
    return int(written)


def is_spanish(lang: Language) -> bool:
    if lang not in ("en", "es"):
        raise Error(f"`lang` cannot be {lang!r}", 'write "en" or "es"')
    return lang == "es"
