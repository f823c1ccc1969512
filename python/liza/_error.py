"""Bad input, as an exception."""


class Error(Exception):
    """Bad input. As a string it is the whole diagnostic, with the marked line of the file."""

    __module__ = "liza"

    message: str
    """The cause alone."""
    help: str | None
    """What to try, such as the nearest name to a misspelt one."""
    path: str | None
    """The file that has the mistake, if one has."""
    line: int | None
    """From 1."""
    column: int | None
    """In characters, from 1."""
    cell: str | None
    """In a spreadsheet, a reference such as `Units!C4`."""

    def __init__(
        self,
        message: str,
        help: str | None = None,
        place: tuple[str, int, int, str | None] | None = None,
        diagnostic: str | None = None,
    ) -> None:
        super().__init__(message, help, place, diagnostic)
        self.message, self.help = message, help
        self.path, self.line, self.column, self.cell = place or (None, None, None, None)
        self._diagnostic = diagnostic or "\n".join(filter(None, [message, help]))

    def __str__(self) -> str:
        return self._diagnostic.removeprefix("error: ")
