"""What has been read, recorded by content."""

from collections.abc import Iterable, Mapping
from itertools import chain

from autodream.memory.text import digest
from autodream.store.state import Versioned

EVERY_LOG = "*"  # in place of a file: wherever the passage stands, or has been moved or copied since


class Ledger(Versioned):
    logs: dict[str, str] = {}  # the keys of each log's read passages, joined by spaces
    offline: list[str] = []  # logs with passages that only the offline engine has seen

    def keys(self, file: str) -> set[str]:
        return set(self.logs.get(file, "").split())

    def among(self, keys: Iterable[str]) -> set[str]:
        """Those of these keys that were read in any log."""
        return set(keys).intersection(chain.from_iterable(map(str.split, self.logs.values())))

    def with_read(self, read: Mapping[str, Iterable[str]], by_offline: Iterable[str] = ()) -> "Ledger":
        updated = {file: " ".join(sorted(self.keys(file).union(keys))) for file, keys in read.items()}
        return Ledger(logs=dict(sorted((self.logs | updated).items())), offline=sorted({*self.offline, *by_offline}))

    def without(self, unread: Mapping[str, Iterable[str]]) -> "Ledger":
        """The logs stay known, so that a marker in them no longer counts."""
        everywhere = set(unread.get(EVERY_LOG, ()))
        logs = {
            file: " ".join(sorted(self.keys(file).difference(everywhere, unread.get(file, ())))) for file in self.logs
        }
        return Ledger(logs=logs, offline=[file for file in self.offline if logs.get(file)])


class Cache(Versioned):
    """Logs known to be fully read, so that they need not be opened. Valid only beside the ledger it was made for."""

    ledger: str = ""
    stamps: dict[str, str] = {}


def ledger_digest(ledger: Ledger) -> str:
    return digest("\n".join([*ledger.logs, *ledger.logs.values()]))
