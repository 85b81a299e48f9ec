"""New memory files, laid out in the owner's language."""

from collections.abc import Sequence

from autodream.memory.draft import Draft
from autodream.memory.layout import Role
from autodream.text.languages import Catalog
from autodream.verify.change import Budget


def set_up(draft: Draft, catalog: Catalog, categories: Sequence[str], budget: Budget) -> None:
    """Create what every workspace should have. Nothing that exists is touched."""
    layout, words = draft.layout, catalog["files"]
    if not draft.exists(layout.main):
        whole = _page(draft, catalog, words["memory_title"], categories or words["memory_sections"])
        draft.create(layout.main, whole if budget.holds(whole) else f"# {words['memory_title']}\n")
    draft.files.setdefault(layout.archive, f"# {words['archive_title']}\n\n")


def ensure_page(draft: Draft, path: str, catalog: Catalog) -> None:
    if draft.exists(path):
        return
    words = catalog["files"]
    name = path.rpartition("/")[2].removesuffix(".md").replace("-", " ").title()
    if path == draft.layout.procedures:
        draft.create(path, _page(draft, catalog, words["procedures_title"], words["procedures_sections"]))
    elif draft.layout.role(path) is Role.EPISODE:
        sections = "".join(f"\n## {title}\n" for title in words["episode_sections"])
        draft.create(path, f"# Episode: {name}\n\n_Period: —_\n_Status: active_\n_Related: —_\n{sections}")
    else:
        draft.create(path, f"# {name}\n")


def _page(draft: Draft, catalog: Catalog, title: str, sections: Sequence[str]) -> str:
    headings = "".join(f"\n## {' '.join(section.split())}\n" for section in sections)
    return f"# {title}\n\n_{catalog['files']['last_updated']}: {draft.today}_\n{headings}"
