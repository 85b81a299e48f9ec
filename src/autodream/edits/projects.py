"""What holds in one repository must not come to hold in another, or everywhere."""

from collections.abc import Iterable

from autodream.edits.edit import Mistake
from autodream.logs.passage import Passage
from autodream.memory.annotations import project_of
from autodream.memory.blocks import Block


def project_of_passages(passages: Iterable[Passage]) -> str:
    """Empty if none of them names one."""
    named = {project_of(p.heading, p.parent, p.text) for p in passages if not p.is_quoted} - {""}
    if len(named) > 1:
        raise Mistake(f"these hold for different projects ({', '.join(sorted(named))}); make an entry for each")
    return "".join(named)


def project_of_entry(block: Block) -> str:
    return project_of(*(above.raw for above in block.lineage() if above.shape != "heading"))


def check_one_project(projects: Iterable[str], remedy: str) -> None:
    if len(different := set(projects)) > 1:
        named = ", ".join(sorted(project or "every project" for project in different))
        raise Mistake(f"these hold for different projects ({named}); {remedy}")


def check_may_speak_of(entry_id: str, own: str, speaker: str) -> None:
    """What names no project may be about any entry, since the agent does not mark every line."""
    if speaker:
        check_one_project((own, speaker), f"leave {entry_id} as it is, and remember a new entry")
