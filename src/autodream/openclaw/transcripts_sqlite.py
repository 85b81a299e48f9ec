"""Looking into a database that another program owns."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

_PATIENCE = 0.5  # seconds


@contextlib.contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", _PATIENCE, uri=True)) as database:
        database.row_factory = sqlite3.Row
        yield database
