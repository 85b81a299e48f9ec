"""The owner's words as arguments. An agent passes them on standard input, where no shell interprets them."""

import sys
from typing import Annotated

import typer

from autodream.errors import BadUsage

_MOST_BYTES = 100_000

What = Annotated[
    str,
    typer.Argument(
        help="An id such as mem_007, or words that pick one entry; - reads them from standard input.",
        show_default=False,
    ),
]
Subject = Annotated[str, typer.Argument(help="Words or an id; - reads them from standard input.", show_default=False)]
Text = Annotated[str, typer.Argument(help="The entry's words; - reads them from standard input.", show_default=False)]


def typed(argument: str) -> str:
    if argument != "-":
        return argument
    try:
        return sys.stdin.buffer.read(_MOST_BYTES).decode("utf-8-sig").strip()
    except UnicodeDecodeError as error:
        raise BadUsage("Standard input is not UTF-8 text.") from error
