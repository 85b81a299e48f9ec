"""Properties that hold for any Markdown and any model."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from autodream.memory.document import Document
from support import FINISH, Home, Scripted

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
    call("link", ids=st.lists(ids, min_size=2, max_size=3)),
)


@settings(max_examples=300)
@given(st.one_of(markdown, st.text()))
def test_parsing_and_writing_back_changes_no_byte(text):
    assert Document(text).render() == text


@settings(max_examples=150)
@given(markdown, st.lists(calls, max_size=12), st.sampled_from(["lite", "full"]), st.sampled_from([250, 18_000]))
def test_any_calls_pass_the_verifier_and_undo_restores_every_file(text, script, mode, budget):
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        home.write("MEMORY.md", text)
        home.configure(maxChars=budget)
        home.log("The kiln needs glaze and clay.", "Mend the kiln.", "📌 PIN: the kiln is new.")
        before = home.files()
        run = home.dream(Scripted([*script, FINISH]), mode=mode)
        assert run.status == "dreamed", run.failure
        assert home.cli("undo").exit_code == 0
        assert home.files() == before
