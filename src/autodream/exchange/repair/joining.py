"""Joining two sides into one memory: every entry of both once, with its evidence, under one set of ids."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec import structs

from autodream.exchange.numbering import Numbering, joined_archives
from autodream.exchange.repair.pages import JoinedEntry, joined_pages
from autodream.exchange.repair.pairing import Pair, current_version, pair_up, was_undone
from autodream.exchange.repair.sides import Side, Sides
from autodream.memory.archive import Reason, parse_archive, with_items, without_items
from autodream.memory.dream_log import append_report, split_reports
from autodream.memory.forgotten import hide
from autodream.memory.index import ID, Index, Record, id_number, render_index, without_ids
from autodream.memory.layout import MEMORY_ROLES, Role
from autodream.memory.memory import Entry
from autodream.text.lines import bare_lines

Choice = Literal["1", "2", "both"]
_NOTE = "\n### ↩️"  # begins what an undo adds to the report before it


class Clash(NamedTuple):
    """An entry that each side changed in its own way."""

    id: str
    first: str
    second: str


class Join:
    def __init__(self, sides: Sides) -> None:
        self._sides, self._layout = sides, sides.ours.workspace.layout
        self._pairs = [pair for pair in pair_up(sides) if pair.versions and not was_undone(pair)]
        self._current = {pair: current_version(pair, sides) for pair in self._pairs}
        self.numbering = Numbering(sides.ours.memory, sides.theirs.memory.next_id)

    @property
    def clashes(self) -> list[Clash]:
        unsettled = (pair.versions for pair in self._pairs if self._current[pair] is None)
        return [Clash(ours.id, self._text(ours), self._text(theirs)) for ours, theirs in unsettled]

    @property
    def renumbered(self) -> dict[str, str]:
        newcomers = (pair.theirs.id for pair in self._pairs if pair.theirs and not pair.ours)
        return {old: self.numbering.ids[old] for old in newcomers if self.numbering.ids[old] != old}

    @property
    def owed(self) -> set[str]:
        """The lines that either side has written since they parted."""
        base, ours, theirs = (
            {line for path in side.memory.paths(*MEMORY_ROLES) for line in bare_lines(side.files[path])}
            for side in self._sides
        )
        old = set(map(without_ids, base))  # an earlier repair may have renumbered them
        return {line for line in ours | theirs if without_ids(line) not in old}

    def files(self, choices: Mapping[str, Choice]) -> dict[str, str]:
        """`choices` settles each clash. What is not chosen goes to the archive."""
        ours, layout = self._sides.ours, self._layout
        passed_over = self._settle(choices)
        self._number()
        self._keep_parents()
        records = [self._record(pair) for pair in self._pairs]
        standing = [self._standing(pair) for pair in self._pairs if self._entry(self._current[pair])]
        files = {path: text for path, text in ours.files.items() if layout.role(path) in (Role.BACKUP, Role.REPORT)}
        files |= joined_pages(self._sides, standing, self.numbering.rewrite)
        files |= self._dream_log(files)
        files |= self._archives(records, passed_over)
        return files | {layout.index: render_index(self._index(records))}

    def _settle(self, choices: Mapping[str, Choice]) -> list[str]:
        passed_over = []
        for pair in [pair for pair in self._pairs if self._current[pair] is None]:
            ours, theirs = pair.versions
            choice = choices[ours.id]
            self._current[pair], other = (theirs, ours) if choice == "2" else (ours, theirs)
            if choice == "both":
                pair.theirs = None
                self._pairs.append(apart := Pair(None, None, theirs))
                self._current[apart] = theirs
            elif entry := self._entry(other):
                item = self._side_of(other).memory.archive_item(
                    other.id, entry.path, entry.block, Reason.SUPERSEDED, other.id
                )
                passed_over.append(item.replace(other.id, ours.id))
        return passed_over

    def _number(self) -> None:
        """Ours keep their ids. Predictions have ids too, though no records."""
        base, _, theirs = self._sides
        for pair in sorted(self._pairs, key=lambda pair: pair.ours is None):
            if pair.theirs:
                self.numbering.assign(pair.theirs.id, pair.ours.id if pair.ours else "")
        for path in theirs.memory.paths(Role.DERIVED):
            for found in ID.finditer(theirs.files[path]):
                if found[0] not in base.files.get(path, ""):
                    self.numbering.assign(found[0])

    def _keep_parents(self) -> None:
        """A bullet that one side archived stays if the other has put something under it."""
        pair_of = {record: pair for pair in self._pairs for record in pair.versions}
        for pair in self._pairs:
            if not (entry := self._entry(self._current[pair])):
                continue
            records = self._side_of(entry.record).memory.index.records
            for above in list(entry.block.lineage())[1:]:
                parent = records.get(above.id)
                if parent in pair_of and not self._entry(self._current[pair_of[parent]]):
                    self._current[pair_of[parent]] = parent

    def _record(self, pair: Pair) -> Record:
        """The current version, with what the other knows of the entry."""
        current = self._current[pair]
        assert current
        record = self._with_our_ids(current)
        for other in (self._with_our_ids(version) for version in pair.versions if version is not current):
            is_same = other.fingerprint == record.fingerprint
            record.evidence = tuple(dict.fromkeys(record.evidence + (other.evidence if is_same else ())))
            outdated = dict.fromkeys(record.outdated + other.outdated + other.evidence)
            record.outdated = tuple(item for item in outdated if item not in record.evidence)
            days = len({item.day for item in record.evidence + record.outdated})
            record.reference_count = max(record.reference_count, other.reference_count, days)
            record.last_referenced = max(record.last_referenced, other.last_referenced)
            record.sensitive |= other.sensitive
            if record.summary:  # a purged entry keeps no words
                record.tags = tuple(sorted({*record.tags, *other.tags}))
                record.related = tuple(sorted({*record.related, *other.related} - {record.id}))
                is_unjudged = record.kind is None or (pair.base is not None and record.kind is pair.base.kind)
                record.kind = (other.kind or record.kind) if is_unjudged else record.kind
        if self._entry(current):
            place = self._with_our_ids(self._standing(pair).placed.record)
            record.target, record.home, record.home_parent = place.target, place.home, place.home_parent
            record.subject, record.condensed = place.subject, place.condensed
        return record

    def _with_our_ids(self, record: Record) -> Record:
        rename = self.numbering.rewrite if self._side_of(record) is self._sides.theirs else str
        return structs.replace(
            record,
            id=rename(record.id),
            related=tuple(sorted(map(rename, record.related))),
            successor=rename(record.successor),
            home_parent=rename(record.home_parent),
            condensed=rename(record.condensed),
        )

    def _standing(self, pair: Pair) -> JoinedEntry:
        """It stands where the side that moved it has it."""
        worded, versions = self._entry(self._current[pair]), list(filter(None, map(self._entry, pair.versions)))
        assert worded
        first, last = versions[0], versions[-1]
        is_moved_by_them = pair.base is not None and pair.base.target == first.record.target != last.record.target
        placed = last if is_moved_by_them else first
        return JoinedEntry(self._with_our_ids(worded.record).id, worded, placed, versions)

    def _index(self, records: list[Record]) -> Index:
        base, ours, theirs = (side.memory.index for side in self._sides)
        points = {point.get("date"): point for point in (*theirs.health_history, *ours.health_history)}
        return Index(
            records={record.id: record for record in sorted(records, key=lambda r: id_number(r.id))},
            last_dream=max(filter(None, (ours.last_dream, theirs.last_dream)), default=None),
            config=theirs.config if ours.config == base.config else ours.config,
            stats=ours.stats | {"healthHistory": sorted(points.values(), key=lambda point: str(point.get("date")))},
            added_headings=sorted({*ours.added_headings, *theirs.added_headings}),
            extra=theirs.extra | ours.extra,
        )

    def _archives(self, records: list[Record], passed_over: list[str]) -> dict[str, str]:
        layout, files = self._layout, {}
        purged = {record.id for record in records if record.forgotten and not record.summary}
        for path in (layout.archive, layout.forgotten):
            ours, theirs = (side.files.get(path, "") for side in self._sides[1:])
            files[path] = without_items(joined_archives(ours, theirs, self.numbering), lambda item: item.id in purged)
        if passed_over:
            files[layout.archive] = with_items(files[layout.archive], "".join(passed_over))
        # What one side has had forgotten is still in the other's archive, perhaps in other words too.
        hidden = parse_archive(files[layout.forgotten])
        copies = {item.identity for item in hidden}
        files[layout.archive] = without_items(files[layout.archive], lambda item: item.identity in copies)
        gone = purged | ({record.id for record in records if record.forgotten} & {item.id for item in hidden})
        files |= hide(files, layout, self._sides.ours.memory.today.isoformat(), lambda item: item.id in gone)
        return {path: text for path, text in files.items() if text}

    def _dream_log(self, files: Mapping[str, str]) -> dict[str, str]:
        """Ours, and then each report that only they have, or what they have added to one."""
        base, ours, theirs = (
            [
                report.strip()
                for path in reversed(side.memory.paths(Role.REPORT))
                for report in split_reports(side.files[path])[1:]
            ]
            for side in self._sides
        )
        known = {without_ids(report) for report in (*base, *ours)}
        joined = dict(files)
        for report in theirs:
            if new := _unknown_end(report, known):
                joined |= append_report(joined, self._layout, self.numbering.rewrite(new) + "\n")
        return {path: text for path, text in joined.items() if self._layout.role(path) is Role.REPORT}

    def _side_of(self, record: Record) -> Side:
        ours = self._sides.ours
        return ours if ours.memory.index.records.get(record.id) is record else self._sides.theirs

    def _entry(self, record: Record | None) -> Entry | None:
        return self._side_of(record).memory.entry(record.id) if record and not record.archived else None

    def _text(self, record: Record) -> str:
        entry = self._entry(record)
        return entry.block.masked if entry else "(removed)"


def _unknown_end(report: str, known: Collection[str]) -> str:
    """The whole report, or only the notes that follow what one of the known begins with."""
    parts = report.replace("\r\n", "\n").split(_NOTE)
    for shared in range(len(parts), 0, -1):
        opening = without_ids(_NOTE.join(parts[:shared]))
        if any(other.startswith(opening) for other in known):
            return "".join(_NOTE + note for note in parts[shared:]).strip()
    return _NOTE.join(parts).strip()
