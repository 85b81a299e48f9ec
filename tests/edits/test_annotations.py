"""The host's `trigger`, `importance` and `project` comments stay on their entry, whatever is done to it."""

import re

import pytest

from support import FINISH, Scripted, remember, revise

GLAZE = "<!-- project: example.com/mira/glaze -->"
SHOP = "<!-- project: example.com/mira/shop -->"
STEERING = f"<!-- trigger: deploy, release --> <!-- importance: 8 --> {GLAZE}"
RULE = "Deploy on Tuesdays at 10:00"


@pytest.fixture
def coder(empty):
    lines = [f"{RULE}. {STEERING}", f"Deploys are on Tuesdays. {GLAZE} <!-- trigger: ship -->", "Deploy calmly."]
    empty.write("MEMORY.md", "# Notes\n\n## Work\n" + "".join(f"- {line}\n" for line in lines))
    empty.dream(Scripted([FINISH]), "2026-03-08")
    return empty


def line_with(home, words):
    (line,) = (line for line in home.read().splitlines() if words in line)
    return line


def dream(home, *calls, **options):
    home.dream(model := Scripted([*calls, FINISH], [FINISH]), **options)
    return model


@pytest.mark.parametrize(
    "call", [revise("mem_001", "Deploy on Tuesdays at 11:00."), revise("mem_001", "11", part="10")]
)
def test_a_revision_keeps_them(coder, call):
    coder.log("Deploys move to 11:00.")
    model = dream(coder, call)
    assert line_with(coder, "11:00") == f"- Deploy on Tuesdays at 11:00. {STEERING}"
    assert f"{RULE}. (only in example.com/mira/glaze)" in model.prompt


def test_the_same_words_are_no_change(coder):
    before = coder.read()
    coder.log(f"{RULE}.")
    dream(coder, revise("mem_001", f"{RULE}."))
    assert coder.read() == before and RULE not in coder.read("memory/archive.md")


@pytest.mark.parametrize("command", [("correct", "mem_001", "11:00"), ("pin", "mem_001")])
def test_the_owners_commands_keep_them(coder, command):
    coder.json(*command)
    assert line_with(coder, "Deploy on Tuesdays").endswith(STEERING)


def test_a_ticked_task_and_a_row_keep_them(empty):
    table = f"| Job | Day |\n|---|---|\n| Backup | Monday {SHOP} |\n"
    empty.write("MEMORY.md", f"# Notes\n- [ ] Tag the release {STEERING}\n\n{table}")
    empty.json("done", "Tag the release")
    empty.log("The backup is now on Friday.")
    dream(empty, revise("mem_002", "| Backup | Friday |"))
    assert f"- [x] Tag the release {STEERING}\n" in empty.read() and f"| Backup | Friday {SHOP} |" in empty.read()


@pytest.mark.parametrize("tool", ["merge", "condense"])
def test_entries_are_joined_with_all_their_comments_and_only_within_a_project(coder, tool):
    before, text = coder.read(), "Deploys are on Tuesdays at 10:00."
    model = dream(coder, (tool, {"ids": ["mem_001", "mem_003"], "text": text}), mode="full")
    assert "different projects" in str(model.answers) and coder.read() == before
    dream(coder, (tool, {"ids": ["mem_001", "mem_002"], "text": text}), mode="full")
    line = line_with(coder, text)
    assert STEERING in line and "<!-- trigger: ship -->" in line and line.count("project:") == 1


def test_an_entry_comes_back_from_the_archive_with_them(coder):
    dream(coder, ("retire", {"id": "mem_001", "reason": "untrue"}), mode="full", today="2026-03-09")
    assert RULE not in coder.read()
    coder.log("We deploy on Tuesdays at 10:00 again.", day="2026-03-10")
    dream(coder, ("reinforce", {"id": "mem_001", "sources": ["p1"]}), today="2026-03-11")
    assert STEERING in line_with(coder, RULE)


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_logs_project_goes_to_its_entry(home, is_offline):
    home.log(f"Decided: always run the tests before a push. {SHOP}")
    home.dream(None if is_offline else Scripted([remember("Always run the tests before a push."), FINISH]))
    assert SHOP in line_with(home, "before a push") and home.cli("verify").exit_code == 0


@pytest.mark.parametrize(
    "call",
    [
        revise("mem_001", "Deploy on Fridays."),
        revise("mem_003", "Deploy on Fridays."),
        ("retire", {"id": "mem_001", "reason": "moved", "sources": ["p1"]}),
        ("reinforce", {"id": "mem_001", "sources": ["p1"]}),
        remember("Deploy on Fridays.", under="mem_003"),
        remember("Deploy on Fridays.", sources=["p1", "p2"]),
    ],
)
def test_one_projects_rule_does_not_reach_another(coder, call):
    before = coder.read()
    coder.log(f"Deploy on Fridays. {SHOP}", f"We deploy on Fridays too. {GLAZE}")
    assert "different projects" in str(dream(coder, call).answers) and coder.read() == before


def seen_elsewhere(home):
    """MEMORY.md as the host loads it outside any project."""
    return "".join(part for part in re.split(r"(?m)^(?=- |#)", home.read()) if "project:" not in part)


@pytest.mark.parametrize("body", ["* Ola eats no nuts.", "1. Ola eats no nuts.", "- Tea.\n\nOla eats no nuts."])
def test_a_projects_entry_hides_no_other(empty, body):
    empty.write("MEMORY.md", f"# Notes\n\n## Work\n{body}\n")
    empty.log(f"Deploy on Fridays. {SHOP}", "The van is blue.")
    dream(empty, remember("Deploy on Fridays.", "Work"), remember("The van is blue.", "Work", ["p2"]))
    assert "Fridays" in empty.read() and "Fridays" not in seen_elsewhere(empty)
    assert "no nuts" in seen_elsewhere(empty) and "van" in seen_elsewhere(empty)


def test_offline_keeps_each_projects_value(empty):
    empty.write("MEMORY.md", f"# Notes\n- The dev server runs on port 3000. {GLAZE}\n")
    empty.log(f"The dev server now runs on port 4000. {SHOP}")
    empty.dream()
    assert SHOP in line_with(empty, "4000") and line_with(empty, "4000").startswith("- ") and "3000" in empty.read()


def test_the_project_of_a_bullet_far_above_counts(home):
    home.write("memory/2026-03-09.md", f"- Shop {SHOP}\n  - Releases\n    - Deploy on Fridays.\n")
    dream(home, remember("Deploy on Fridays.", sources=["p3"]))
    assert SHOP in line_with(home, "Fridays")


def test_a_nested_entry_does_not_leave_its_project_behind(empty):
    empty.write("MEMORY.md", f"# Notes\n- Release steps {SHOP}\n  - Tag it first.\n")
    dream(empty, ("move", {"ids": ["mem_002"], "file": "MEMORY.md", "section": "Habits"}), mode="full")
    assert "Tag it" in empty.read() and "Tag it" not in seen_elsewhere(empty)


def test_the_owner_can_give_and_change_a_project(home):
    home.json("remember", f"Use pnpm for packages. {SHOP}")
    assert SHOP in line_with(home, "pnpm")
    home.json("correct", "pnpm", f"Use pnpm for packages. {GLAZE}")
    assert GLAZE in line_with(home, "pnpm") and SHOP not in home.read()
