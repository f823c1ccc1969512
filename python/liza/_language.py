"""English or Spanish."""

from typing import Literal, TypeAlias

from ._error import Error

Language: TypeAlias = Literal["en", "es"]

_in_use: Language = "en"


def use_language(lang: Language) -> None:
    """Sets the language of names, reports and errors wherever no `lang` is given. It is English at first."""
    global _in_use
    _in_use = "es" if is_spanish(lang) else "en"


def is_spanish(lang: Language | None = None) -> bool:
    if lang not in ("en", "es", None):
        raise mistake(
            f'`lang` cannot be {lang!r}: write "en" or "es"', f'`lang` no puede ser {lang!r}: escribe "en" o "es"'
        )
    return (lang or _in_use) == "es"


def mistake(english: str, spanish: str) -> Error:
    return Error(spanish if is_spanish() else english)
