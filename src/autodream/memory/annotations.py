"""The host's comments that steer its recall of an entry. No model sees or writes them, so code carries them along.

`project` matters most: the host shows such an entry only in that repository, and without the comment everywhere.
"""

import re
from collections.abc import Iterable, Iterator

_ANNOTATION = re.compile(r" ?(?<!`)(<!--\s*(trigger|importance|project)\s*:((?:(?!<!--).){0,2000}?)-->)", re.I | re.S)


def annotations_in(*texts: str) -> list[str]:
    return list(dict.fromkeys(" ".join(found[1].split()) for found in _found_in(texts)))


def without_annotations(text: str) -> str:
    return _ANNOTATION.sub("", text) if "<!--" in text else text


def annotated(text: str, annotations: Iterable[str]) -> str:
    """With those that it lacks. In a table's row they go inside the last cell."""
    added = " ".join(each for each in dict.fromkeys(annotations) if each not in annotations_in(text))
    if added and text.startswith("|") and text.endswith("|"):
        return f"{text[:-1].rstrip()} {added} |"
    return f"{text} {added}" if added else text


def project_of(*texts: str) -> str:
    """As the host writes it: several keys, which must all apply, are joined by semicolons."""
    values = (found[3] for found in _found_in(texts) if found[2].lower() == "project")
    return "; ".join(sorted({key.strip() for value in values for key in value.split(";")} - {""}))


def project_comment(project: str) -> list[str]:
    return [f"<!-- project: {project} -->"] if project else []


def _found_in(texts: Iterable[str]) -> Iterator[re.Match[str]]:
    """Every passage and entry comes by here, and few have a comment."""
    return (found for text in texts if "<!--" in text for found in _ANNOTATION.finditer(text))
