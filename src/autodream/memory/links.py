"""The pages that MEMORY.md links to, for owners who keep it as an index."""

import re
from urllib.parse import unquote

from autodream.memory.layout import Layout, Role

_LINK = re.compile(r"\]\(<?([^()<>#\n]{1,200}\.md)|\[\[([^\[\]|#\n]{1,200})|(?<![\w./-])([\w./-]{1,200}\.md)")


def linked_pages(text: str, layout: Layout) -> list[str]:
    """Paths in scope that the text names. They need not exist."""
    paths = []
    linking = "\n".join([line for line in text.split("\n") if ".md" in line or "[[" in line])
    for target, wiki_name, mention in _LINK.findall(linking):
        name = unquote(target or mention or wiki_name.removesuffix(".md") + ".md").removeprefix("./")
        path = layout.at(name) if wiki_name and not name.startswith(layout.at("")) else name
        if layout.role(path) is Role.PAGE:
            paths.append(path)
    return list(dict.fromkeys(paths))
