"""Any Markdown and any model, for property tests."""

from hypothesis import strategies as st

LINES = [
    *("", "", "", "# Title", "## Studio", "### Kiln", "## Rules (PERMANENT)", "## 🔥 HIGH", "Setext", "=====", "---"),
    *(
        "- kiln is hot",
        "* glaze is blue",
        "  - clay is wet",
        "    - deep kiln note",
        "1. first kiln step",
        "2. then glaze",
        "-",
    ),
    *("- [ ] mend the kiln", "- [x] buy glaze", "- 📌 PIN: kiln key is upstairs", "- ⚠️ PERMANENT: mind the kiln"),
    *(
        "- ALWAYS wash the glaze",
        "- password: kiln-4-ever9",
        "- kiln note <!-- mem_007 -->",
        "A kiln paragraph.",
        "Steps:",
    ),
    *(
        "| a | b |",
        "|---|---|",
        "| kiln | glaze |",
        "```",
        "> quoted kiln",
        "<!--",
        "-->",
        "<!-- note -->",
        "<details>",
    ),
    *(
        "_Last updated: 2026-01-01_",
        "<!-- openclaw-memory-promotion:x -->",
        "窑很热。",
        "\tindented kiln",
        "  more clay",
    ),
]
markdown = st.builds(
    lambda bom, lines, newline, ends: bom + newline.join(lines) + newline * ends,
    st.sampled_from(["", "\ufeff"]),
    st.lists(st.sampled_from(LINES), max_size=25),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
ids = st.integers(1, 14).map(lambda number: f"mem_{number:03}")
texts = st.sampled_from(
    [
        "The kiln needs glaze.",
        "[x] mend the kiln",
        "| kiln | clay |",
        "# kiln",
        "kiln\n- glaze",
        "kiln <!-- x",
        "ALWAYS kiln",
        "```kiln",
    ]
)
places = {
    "section": st.sampled_from(["Studio", "Studio > Kiln", "Rules", "New", "New > Newer", "", "HIGH"]),
    "file": st.sampled_from(["", "", "procedures", "episodes/kiln", "topics/studio", "../x.md"]),
}
sources = st.lists(st.sampled_from(["p1", "p2", "p3"]), min_size=1, max_size=2)


def call(name, optional=None, **arguments):
    return st.tuples(st.just(name), st.fixed_dictionaries(arguments, optional=optional))


calls = st.one_of(
    call("remember", {"under": ids, "kind": st.sampled_from(["task", "vital"])}, text=texts, sources=sources, **places),
    call("revise", id=ids, text=texts, sources=sources),
    call("reinforce", id=ids, sources=sources),
    call("merge", ids=st.lists(ids, min_size=2, max_size=3), text=texts),
    call("retire", id=ids, reason=texts),
    call("move", ids=st.lists(ids, min_size=1, max_size=3), **places),
    call("condense", {"section": places["section"]}, ids=st.lists(ids, min_size=1, max_size=3), text=texts),
    call("classify", ids=st.lists(ids, min_size=1, max_size=3), kind=st.sampled_from(["rule", "standing", "fact"])),
    call("link", ids=st.lists(ids, min_size=2, max_size=3)),
)
