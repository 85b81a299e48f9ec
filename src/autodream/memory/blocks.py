"""Cutting Markdown into blocks that, joined again, give back every byte."""

import functools
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

from autodream.memory.conventions import ENTRY_COMMENT, HOSTS_OWN_SECTION
from autodream.memory.kept_lines import is_kept
from autodream.memory.markers import Mark, marks_in, patterns_in
from autodream.text.languages import pooled, pooled_phrase
from autodream.text.lines import indent_of, split_lines
from autodream.text.masking import MASK, has_secret, mask, secret_spans

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Shape = Literal["heading", "bullet", "paragraph", "row", "code", "table-head", "meta", "gap"]
ENTRY_SHAPES = ("bullet", "paragraph", "row", "code")

ID_COMMENT = re.compile(r" ?<!-- ?(mem_\d{3,9}) ?-->")
COMMENT = re.compile(r"<!--(?:(?!<!--).){0,2000}?-->", re.S)
BULLET = re.compile(r"(?P<indent>[ \t]*)(?P<marker>[-*+]|\d{1,9}[.)])(?:[ \t]+|$)")
EPISODE_LINE = re.compile(r"_(?P<key>Period|Status|Related): ?(?P<value>[^\r\n]*)_\s*$")
_MOST_SECRETS = 20
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(?:[\w-]+:.*\n)(?:.*\n){0,100}?---[ \t]*(?:\r?\n|$)")
_LEAVES: dict[str, Shape] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "blockquote_open": "paragraph",
    "html_block": "paragraph",
    "fence": "code",
    "tr_open": "row",
}
_TELLING = {*_LEAVES, "list_item_open", "list_item_close", "table_close"}


class _Token(NamedTuple):
    type: str
    map: list[int] | None
    tag: str


@dataclass(eq=False)
class Block:
    shape: Shape
    raw: str
    parent: "Block | None" = None  # the bullet, table head or heading that this stands under
    level: int = 0  # of a heading
    lead: str = ""  # the host's comment lines that belong to this bullet
    line: int = 0  # where it was parsed; 0 for a block added since
    id: str = ""
    secrets: tuple[str, ...] = ()  # parts that are credentials or private, read among the lines around them

    @property
    def source(self) -> str:
        return self.lead + self.raw

    @property
    def is_entry(self) -> bool:
        return self.shape in ENTRY_SHAPES

    @property
    def written_id(self) -> str:
        """The id in the block's own comment. Only entries that a dream added have one."""
        found = ID_COMMENT.search(self.raw)
        return found[1] if found else ""

    @property
    def text(self) -> str:
        """The words, without list marker, heading signs or id."""
        return _text_of(self.raw, self.shape)

    @property
    def masked(self) -> str:
        """The words as a model, the index or a report may have them."""
        text = self.text
        if not all(secret in text for secret in self.secrets):
            return MASK
        for secret in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(secret, MASK)
        return mask(text)

    @property
    def holds_secret(self) -> bool:
        return bool(self.secrets) or has_secret(self.source)

    @property
    def is_open_task(self) -> bool:
        return self.shape == "bullet" and self.text.startswith("[ ]")

    @property
    def is_done_task(self) -> bool:
        return self.shape == "bullet" and self.text.startswith(("[x]", "[X]"))

    @property
    def is_unclosed(self) -> bool:
        """Whether it leaves a fence or a comment open, which would swallow what follows."""
        may_be = "```" in self.raw or "~~~" in self.raw or self.raw.lstrip().startswith("<")
        return may_be and parse_blocks(f"{self.raw}\n\n# probe")[-1].shape != "heading"

    def lineage(self) -> Iterator["Block"]:
        """This block, then everything it stands under."""
        block: Block | None = self
        while block:
            yield block
            block = block.parent

    @property
    def heading(self) -> "Block | None":
        return next((block for block in self.lineage() if block.shape == "heading"), None)

    @property
    def headings(self) -> list[str]:
        return [block.text for block in self.lineage() if block.shape == "heading"][::-1]

    @property
    def marks(self) -> frozenset[Mark]:
        """Its own marks and those of the bullets and headings above it."""
        return _marks_of(self.raw) | self.parent.marks if self.parent else _marks_of(self.raw)

    @property
    def is_pinned(self) -> bool:
        return Mark.PIN in self.marks

    @property
    def is_hosts(self) -> bool:
        """Whether the host promoted it from a log, or it stands among such."""
        return any(b.lead or (b.shape == "heading" and b.text.startswith(HOSTS_OWN_SECTION)) for b in self.lineage())

    def is_preserved(self, patterns: Iterable[str]) -> bool:
        """Whether it is the owner's, and one of their patterns spares it from the archive."""
        has_pattern = any(patterns_in(block.raw, patterns) for block in self.lineage() if block.shape != "code")
        return has_pattern and not self.written_id and not self.is_hosts


# A block is asked for its text and marks many times over, and its source can change, so they are cached by source.
@functools.lru_cache(maxsize=4096)
def _text_of(raw: str, shape: Shape) -> str:
    text = ID_COMMENT.sub("", raw).replace("\r\n", "\n").replace("\r", "\n")
    if shape == "heading":
        title = text.strip().split("\n")[0].lstrip("#").strip()
        unclosed = title.rstrip("#")
        return unclosed.rstrip() if unclosed.endswith((" ", "\t")) else title
    marker = BULLET.match(text) if shape == "bullet" else None
    return text[marker.end() if marker else 0 :].strip()


@functools.lru_cache(maxsize=4096)
def _marks_of(raw: str) -> frozenset[Mark]:
    return marks_in(ID_COMMENT.sub("", raw))


def shift(blocks: Sequence[Block], like: str) -> None:
    """Move blocks sideways together, until the first is indented like this text."""
    old, new = indent_of(blocks[0].raw), indent_of(like)
    for block in blocks if old != new else ():
        block.raw = "".join(new + line.removeprefix(old) if line.strip() else line for line in split_lines(block.raw))


def write_id(block: Block, entry_id: str) -> None:
    """Put this id in its id comment, if it has one."""
    block.raw = ID_COMMENT.sub(lambda comment: comment[0].replace(comment[1], entry_id), block.raw, count=1)


def date_line(line: str) -> re.Match[str] | None:
    """The line that says when its file was last changed."""
    words = f"{pooled_phrase('files', 'last_updated')}|{pooled('writing', 'date_line')}"
    label = rf"[\s>*_]{{0,6}}(?:{words})[*_ ]{{0,3}}[:：][*_ ]{{0,4}}"
    return re.match(label + r"(?P<day>\d{4}-\d\d-\d\d|YYYY-MM-DD)[*_\s]*$", line, re.I)


def parse_blocks(text: str) -> list[Block]:
    lines = split_lines(text)
    front = _FRONT_MATTER.match(text)
    skipped = len(split_lines(front[0])) if front else 0
    blocks: list[Block] = []
    done = 0
    for start, end, block in _leaves(lines, skipped):
        blocks += [Block("gap", lines[number], line=number + 1) for number in range(done, start)]
        if block.shape == "bullet":
            _take_host_comments(block, blocks)
        blocks += _split_meta(block) if block.shape == "paragraph" else [block]
        done = end
    blocks += [Block("gap", lines[number], line=number + 1) for number in range(done, len(lines))]
    _note_secrets(text, blocks)
    return blocks


def _note_secrets(text: str, blocks: list[Block]) -> None:
    spans = secret_spans(text)
    ends = list(accumulate(len(block.source) for block in blocks)) if spans else []
    for start, end in spans:
        for position in range(bisect_right(ends, start), bisect_left(ends, end) + 1):
            block = blocks[position]
            part = text[max(start, ends[position] - len(block.raw)) : min(end, ends[position])].strip()
            # Past a handful, the whole block is hidden.
            is_full = len(block.secrets) >= _MOST_SECRETS
            if part and part not in block.secrets:
                block.secrets = (block.raw,) if is_full else (*block.secrets, part)


def _leaves(lines: list[str], skipped: int) -> Iterator[tuple[int, int, Block]]:
    """Each block that holds words, with its range of lines and its parent set."""
    heading: Block | None = None
    table: Block | None = None
    items: list[Block | None] = []
    item_start = -1
    done = skipped
    for token in _tokens("\n" * skipped + "".join(lines[skipped:])):
        if token.type == "list_item_open" and token.map:
            items.append(None)
            item_start = token.map[0]
        elif token.type == "list_item_close":
            items.pop()
        elif token.type == "table_close":
            table = None
        if token.type not in _LEAVES or not token.map or token.map[0] < done:
            continue
        shape, (start, end) = _LEAVES[token.type], token.map
        if shape == "row" and table is None:
            shape, end = "table-head", end + 1
        while end > start + 1 and not "".join(lines[end - 1 : end]).strip():
            end -= 1
        parent = next((item for item in reversed(items) if item), heading)
        block = Block(shape, "".join(lines[start:end]), parent, line=start + 1)
        if items and start == item_start and not is_kept(lines[start]):
            block.shape, items[-1] = "bullet", block
        elif shape == "heading" and not items and _is_title(block):
            block.level = int(token.tag[1])
            block.parent = next((b for b in heading.lineage() if b.level < block.level), None) if heading else None
            heading = block
        elif shape == "heading":
            block.shape = "paragraph"
        elif shape == "table-head":
            table = block
        elif shape == "row":
            block.parent = table
        if block.shape == "paragraph" and not COMMENT.sub("", block.raw).strip():
            continue
        done = end
        yield start, end, block


def _is_title(block: Block) -> bool:
    """Prose that happens to stand above a rule is a heading to Markdown, but not to its writer."""
    first, *rest = split_lines(block.raw)
    return not rest or (len(rest) == 1 and len(first) < 60 and not re.search(r"[.。:：]", first))


def _take_host_comments(bullet: Block, earlier: list[Block]) -> None:
    while earlier and earlier[-1].shape == "gap" and ENTRY_COMMENT.match(earlier[-1].raw):
        bullet.lead = earlier.pop().raw + bullet.lead


def _split_meta(paragraph: Block) -> list[Block]:
    """Set apart the lines that code keeps current, which are no entries."""
    parts: list[tuple[Shape, int, list[str]]] = []
    for number, line in enumerate(split_lines(paragraph.raw), paragraph.line):
        if date_line(line) or EPISODE_LINE.match(line) or is_kept(line):
            parts.append(("meta", number, [line]))
        elif parts and parts[-1][0] == "paragraph":
            parts[-1][2].append(line)
        else:
            parts.append(("paragraph" if re.search(r"[^\s=-]", line) else "gap", number, [line]))
    return [Block(shape, "".join(lines), paragraph.parent, line=number) for shape, number, lines in parts]


@functools.lru_cache(maxsize=32)  # a page is parsed for each draft, and by the verifier
def _tokens(text: str) -> Sequence[_Token]:
    return [_Token(token.type, token.map, token.tag) for token in _parser().parse(text) if token.type in _TELLING]


@functools.cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # People indent bullets freely, so indentation alone never makes code.
    return MarkdownIt("commonmark").enable("table").disable(["inline", "code", "reference", "text_join"])
