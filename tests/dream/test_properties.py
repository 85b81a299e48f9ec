"""Properties that hold for any Markdown and any model."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from autodream.memory.document import Document
from strategies import calls, markdown
from support import FINISH, Home, Scripted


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
