"""USER.md is loaded beside MEMORY.md, so the owner hears when it keeps an old value. No model sees it."""

import pytest

from autodream.reports.messages import message
from support import FINISH, Scripted, revise

MOVE = "Lives at 14 Elm Street, Leeds.", "Lives at 9 Oak Road, York."


@pytest.mark.parametrize(
    ("change", "line", "is_told"),
    [
        (MOVE, "- **Address:** 14 Elm Street, Leeds", True),
        (("Swimming is at 17:00.", "Swimming is at 17:30."), "- Swims at 17:00", True),
        (("Mira lives in Leeds.", "Mira lives in York."), "- **Location:** Leeds", True),
        (("Mira lives in Leeds.", "Mira lives in York."), "Mira was born in Leeds.", False),
        (("Mira has 2 children.", "Mira has 3 children."), "Mira swims 2 times a week.", False),
        (("Mira prefers short answers.", "Mira wants short answers."), "- Prefers short answers", False),
        (("住在杭州西湖区。", "住在成都武侯区。"), "- 地址：杭州西湖区", True),
        (MOVE, "- Address: 9 Oak Road, York (before that 14 Elm Street, Leeds)", False),
        (MOVE, "<!-- observed: 2026-01-01 | status: superseded -->\n\n- Post goes to 14 Elm Street, Leeds", False),
        (MOVE, "- Supports Leeds United", False),
        (("Swimming is at 17:00.", "Swimming is at 17:30."), "- Leaves work at 17:00", False),
    ],
)
def test_an_old_value_in_user_md_is_told_even_in_silence(empty, change, line, is_told):
    old, new = change
    empty.write("MEMORY.md", f"# Notes\n- {old}\n")
    empty.write("USER.md", profile := f"# Profile of Zanzibar\n{line}\n")
    empty.configure(language="en")
    empty.log(new)
    run = empty.dream(model := Scripted([revise("mem_001", new), FINISH]))
    assert ("USER.md, line 2, may still say what mem_001" in message(run, "silent")) == is_told
    assert new in empty.read() and empty.read("USER.md") == profile and "Zanzibar" not in model.prompt


def test_a_correction_tells_it_too(empty):
    empty.write("MEMORY.md", f"# Notes\n- {MOVE[0]}\n")
    empty.write("USER.md", "- Address: 14 Elm Street, Leeds\n")
    assert "USER.md, line 1" in empty.json("correct", "mem_001", MOVE[1])["message"]
