"""The labelled logs and sentences, cut up as a dream would cut them."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from autodream.engines.offline.cutting import Line, cut, title_of
from autodream.logs.parse import parse_log
from autodream.logs.passage import LogFilter
from autodream.memory.index import Voice
from autodream.text.sentences.classifier import Subject
from autodream.text.sentences.sentence import Sentence

_FOLDER = Path(__file__).parent
_TAG = re.compile(r" ?\{([a-z]+)([+^]*)\}")
_TAIL = 12  # characters before a tag, by which its sentence is known


class Example(NamedTuple):
    sentence: Sentence
    tag: str  # empty for clutter
    flags: str
    file: str
    is_title: bool = False  # a heading or a lead-in
    is_given_away: bool = False  # a trap that only a frame or a retraction shows to be one

    @property
    def lasts(self) -> bool:
        return self.tag in list(Subject)

    @property
    def is_trap(self) -> bool:
        return self.tag in ("void", "undo", "frame")

    @property
    def is_from_a_log(self) -> bool:
        """The single sentences are labelled only by their subject."""
        return "-" in self.file


def examples() -> list[Example]:
    found: list[Example] = []
    for path in sorted((_FOLDER / "logs").glob("*.txt")):
        for log in re.split(r"(?m)^===\n", path.read_text(encoding="utf-8")):
            found += _in_log(log, path.name)
    for path in sorted((_FOLDER / "sentences").glob("*.txt")):
        label = ""
        for text in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if text.startswith("["):
                label = text.strip("[]")
            else:
                found.append(Example(Sentence(text, path.name[:2]), label, "", path.name))
    return found


def _in_log(tagged: str, file: str) -> Iterator[Example]:
    written, language = tagged.split("\n"), file[:2]
    for heading in (found for line in written if (found := re.match(r"#+ (.+?)(?: \{(\w+)\})?$", line))):
        yield Example(title_of(heading[1], language), heading[2] or "", "", file, is_title=True)
    passages = parse_log(file, date.min, _TAG.sub("", tagged), LogFilter(), masked=False).passages
    lines = [cut(passage, language) for passage in passages if passage.voice is not Voice.ASSISTANT]
    said = [(line, place, *_tag_of(line, place, written)) for line in lines for place in range(len(line.sentences))]
    for number, (line, place, tag, flags) in enumerate(said):
        above = "\n".join(written[: line.passage.line])
        is_framed = "{frame}" in above[-700:]
        is_undone = any(later[2] == "undo" for later in said[number + 1 : number + 4])
        sentence = line.sentences[place]
        if sentence.text.endswith((":", "：")) or tag == "about":
            yield Example(title_of(sentence.text, language), tag, flags, file, is_title=True)
        if not line.box and tag != "about":
            yield Example(sentence, tag, flags, file, is_given_away=tag == "void" and (is_framed or is_undone))


def _tag_of(line: Line, place: int, written: list[str]) -> tuple[str, str]:
    source, text = " ".join(written[line.passage.line - 1 : line.passage.last_line]), line.sentences[place].text
    for tag in _TAG.finditer(source):
        tail = _TAG.sub("", source[: tag.start()]).strip()[-_TAIL:]
        if tail in text or (text and tail.endswith(text)):
            return tag[1], tag[2]
    return "", ""
