"""What has been read, recorded by content."""

from collections.abc import Iterable, Mapping
from itertools import chain

from msgspec import UNSET, UnsetType, structs

from autodream.logs.passage import Why
from autodream.package import __version__
from autodream.store.state import Versioned
from autodream.text.lines import digest

EVERY_LOG = "*"  # in place of a file: wherever the passage stands, or has been moved or copied since
Read = Mapping[str, Why | None]  # sayings, each with the reason why no model saw it, if none did


class Ledger(Versioned):
    version: int = 2
    logs: dict[str, str] = {}  # the sayings of each log that count as read, joined by spaces
    skimmed: dict[str, str] = {}  # those of each log that the offline engine has seen, and a model is still to
    unseen: dict[str, dict[Why, str]] = {}  # those of each log that no model saw, by the reason
    uncounted: list[str] = []  # logs last read under version 1, where one key stood for all its sayings
    offline: list[str] | UnsetType = UNSET  # version 1 named only the logs that were skimmed

    def __post_init__(self) -> None:
        if self.offline is not UNSET:
            self.skimmed, self.offline = {file: self.logs[file] for file in self.offline if file in self.logs}, UNSET
        if self.version == 1:
            self.version, self.uncounted = 2, sorted(self.logs)

    def keys(self, file: str) -> set[str]:
        return set(self.logs.get(file, "").split())

    def skimmed_in(self, file: str) -> set[str]:
        return set(self.skimmed.get(file, "").split())

    def read_in(self, file: str) -> dict[str, Why | None]:
        unseen = {key: why for why, keys in self.unseen.get(file, {}).items() for key in keys.split()}
        return {key: unseen.get(key) for key in self.keys(file)}

    def among(self, keys: Iterable[str]) -> set[str]:
        """Those of these keys that were read in any log."""
        return set(keys).intersection(chain.from_iterable(map(str.split, self.logs.values())))

    def with_read(self, read: Mapping[str, Read]) -> "Ledger":
        updated = self.replacing({file: self.read_in(file) | dict(sayings) for file, sayings in read.items()})
        uncounted = [file for file in self.uncounted if file not in read]
        return structs.replace(updated, uncounted=uncounted)

    def with_skimmed(self, skimmed: Mapping[str, Iterable[str]]) -> "Ledger":
        """With just these sayings of these logs waiting for a model."""
        joined = self.skimmed | {file: " ".join(sorted(sayings)) for file, sayings in skimmed.items()}
        return structs.replace(self, skimmed={file: sayings for file, sayings in sorted(joined.items()) if sayings})

    def for_a_model(self) -> "Ledger":
        """Without what was only skimmed."""
        left = {}
        for file in self.skimmed:
            skimmed = self.skimmed_in(file)
            left[file] = {key: why for key, why in self.read_in(file).items() if key not in skimmed}
        return self.replacing(left) if left else self

    def without(self, unread: Mapping[str, Iterable[str]]) -> "Ledger":
        """The logs stay known, so that a marker in them no longer counts."""
        everywhere = set(unread.get(EVERY_LOG, ()))
        left = {}
        for file in self.logs:
            gone = everywhere.union(unread.get(file, ()))
            # Once a first saying is unread, so are the later ones.
            left[file] = {key: why for key, why in self.read_in(file).items() if gone.isdisjoint((key, first_of(key)))}
        skimmed = {file: self.skimmed_in(file).intersection(left.get(file, ())) for file in self.skimmed}
        return self.replacing(left).with_skimmed(skimmed)

    def replacing(self, read: Mapping[str, Read]) -> "Ledger":
        """With these logs holding just these sayings."""
        logs = self.logs | {file: " ".join(sorted(sayings)) for file, sayings in read.items()}
        unseen = self.unseen | {file: _by_reason(sayings) for file, sayings in read.items()}
        unseen = {file: reasons for file, reasons in sorted(unseen.items()) if reasons}
        return structs.replace(self, logs=dict(sorted(logs.items())), unseen=unseen)


class Cache(Versioned):
    """What need not be opened or searched again. Another release may read the same files differently."""

    release: str = ""
    ledger: str = ""  # the digest of the one beside which the stamps hold
    stamps: dict[str, str] = {}  # of logs that are fully read
    logs_with_credentials: list[str] = []
    clean_pages: dict[str, str] = {}  # the digests of pages that hold no credential

    @property
    def is_current(self) -> bool:
        return self.release == __version__


def first_of(saying: str) -> str:
    return saying.partition("~")[0]


def ledger_digest(ledger: Ledger) -> str:
    return digest("\n".join([*ledger.logs, *ledger.logs.values()]))


def _by_reason(sayings: Read) -> dict[Why, str]:
    reasons = sorted(set(filter(None, sayings.values())))
    return {why: " ".join(sorted(key for key in sayings if sayings[key] is why)) for why in reasons}
