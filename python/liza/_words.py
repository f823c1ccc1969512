"""Python's values, as the command's words."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from types import UnionType
from typing import SupportsFloat, TypeAlias

from ._language import mistake

Value: TypeAlias = SupportsFloat | str | Iterable[SupportsFloat | str]
Changes: TypeAlias = Mapping[str, Value]
Name: TypeAlias = str | os.PathLike[str]


def word(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return name(value)
    if isinstance(value, Iterable):
        return f"[{', '.join(words(value))}]"
    written = str(value).lower().removesuffix(".0")
    # The command refuses 1.234 as ambiguous, since people also write thousands so.
    return written + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", written) else written


def name(source: object) -> str:
    """A path is always a file or a folder, even one that is called as a built-in ruleset is."""
    if not isinstance(source, str | os.PathLike):
        raise mistake(f"{source!r} is not a name or a path", f"{source!r} no es un nombre ni una ruta")
    return source if isinstance(source, str) else os.path.join(os.curdir, source)


def each(values: object) -> list[object]:
    """A lone value is a list of one."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def words(values: object) -> list[str]:
    return [word(value) for value in each(values)]


def by_path(changes: object) -> dict[str, object]:
    """A row of a data frame will do too."""
    if changes is None:
        return {}
    if not hasattr(changes, "items"):
        raise mistake(f"{changes!r} does not map names to values", f"{changes!r} no asigna valores a nombres")
    for path, value in changes.items():
        if value is None or repr(value) == "<NA>":
            raise mistake(f"the value of `{path}` is missing", f"falta el valor de `{path}`")
    return {str(path): value for path, value in changes.items()}


def assignments(changes: object) -> list[str]:
    return [f"{path}={word(value)}" for path, value in by_path(changes).items()]


def options(**values: object) -> list[str]:
    """A list repeats its option, and a trailing `_` is dropped from a keyword."""
    written = []
    for key, value in values.items():
        option = "--" + key.rstrip("_").replace("_", "-")
        if isinstance(value, list):
            written += [f"{option}={word(item)}" for item in value]
        elif value is True:
            written.append(option)
        elif value is not None and value is not False:
            written.append(f"{option}={word(value)}")
    return written


def whole(keyword: str, value: object) -> int:
    written = word(value)
    if not written.isdecimal() or int(written) >= 2**64:
        raise mistake(
            f"`{keyword}` cannot be {value!r}: write a whole number, from 0",
            f"`{keyword}` no puede ser {value!r}: escribe un número entero, desde 0",
        )
    return int(written)


def side_name(side: object) -> str | None:
    """The command also takes a place from 1, which here would be mistaken for an index of `sides`."""
    if side is None or isinstance(side, str):
        return side
    raise mistake(
        f"`side` cannot be {side!r}: write a side's name, or the id of one of its units",
        f"`side` no puede ser {side!r}: escribe el nombre de un bando, o el id de una de sus unidades",
    )


def ranges(vary: object, bounds: type | UnionType = tuple) -> list[str]:
    """What is of the type `bounds` has a range's ends and perhaps its step. Anything else lists its values."""
    written = []
    for path, given in by_path(vary).items():
        ends = words(given) if isinstance(given, bounds) else _ends(words(given))
        if len(ends) not in (2, 3):
            raise mistake(
                f"`{path}` cannot vary over {given!r}: write (first, last), (first, last, step) or a list of two or "
                "more evenly spaced numbers. `compare` takes any values",
                f"`{path}` no puede variar según {given!r}: escribe (primero, último), (primero, último, paso) o una "
                "lista de dos o más números equidistantes. `compare` admite valores cualesquiera",
            )
        written.append(":".join([f"{path}={ends[0]}..{ends[1]}", *ends[2:]]))
    return written


def _ends(values: Sequence[str]) -> list[str]:
    """The first, the last and the step; nothing unless they are numbers and evenly spaced."""
    try:
        # Fewer digits than a float has, so that 0.1 + 0.2 is 0.3.
        numbers = sorted(Decimal(f"{float(value):.15g}") for value in values)
        first, step = numbers[0], Decimal(f"{(numbers[-1] - numbers[0]) / (len(numbers) - 1):.12g}")
        is_even = all(abs(first + step * place - number) < step / 10**6 for place, number in enumerate(numbers))
    except (ArithmeticError, IndexError, ValueError):
        return []
    return words([first, numbers[-1], step]) if is_even else []
