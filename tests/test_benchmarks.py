"""The benchmarks' own arithmetic and plumbing, with scripted models."""

import json
from datetime import date

from benchmarks import additions
from benchmarks.asking import answers, verdicts
from benchmarks.meaning import meaning
from benchmarks.memora_cases import Case, Check, Question
from benchmarks.years import Life, live

from support import Scripted

CHECKS = [
    Check("Has A?", True, True),
    Check("Has B?", True, True),
    Check("Has old C?", False, False),
    Check("D?", False, False),
]
QUESTIONS = [Question(f"q{n}", "remembering", "What?", date(2026, 3, 10), CHECKS) for n in (1, 2)]


def test_the_score_is_recall_less_a_penalty_for_what_is_outdated():
    assert [QUESTIONS[0].score(yes) for yes in ([1, 2], [1], [1, 2, 3], [3, 4])] == [1, 0.5, 0.75, 0]


def test_logs_hold_only_what_was_said(tmp_path):
    (tmp_path / "conversations").mkdir()
    turn = {"speaker": "user_agent", "message": "I like\nclay.", "share_memory": True}
    chat = {"date": "2026-03-09", "operation": "add", "conversation": [turn]}
    (tmp_path / "conversations/1.json").write_text(json.dumps(chat))
    assert Case(tmp_path).logs() == {date(2026, 3, 9): "# 2026-03-09\n\n## Chat 1\n\nuser: I like clay.\n"}


def test_a_question_gets_two_pages_at_most_and_never_a_log(home):
    home.log("A secret of the log.")
    for name in ("ash", "elm"):
        home.write(f"memory/topics/{name}.md", f"- All about {name}.\n")
    paths = ["memory/2026-03-09.md", "memory/topics/ash.md", "memory/topics/elm.md"]
    picks = [("open", {"question": "q2", "path": path}) for path in paths]
    first, second = ([("answer", {"question": name, "text": name})] for name in ("q1", "q2"))
    model = Scripted(first + picks, second)
    assert answers(model, home.root, QUESTIONS, 2) == {"q1": "q1", "q2": "q2"}
    asked = model.requests[1]
    assert "about ash" in asked.prompt and "about elm" not in asked.prompt and "secret" not in asked.prompt
    assert [tool.name for tool in asked.tools] == ["answer"]


def test_a_judge_is_asked_again_for_what_it_left_out():
    judge = Scripted(*([("verdict", {"question": name, "yes": [1]})] for name in ("q1", "q2")))
    assert verdicts(judge, QUESTIONS, {"q1": "A", "q2": "A"}) == {"q1": [1], "q2": [1]}


def test_a_season_of_scripted_nights_in_a_tight_budget(empty, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    empty.configure(maxChars=2500)
    life = Life()
    assert [fault for night in range(120) for fault in live(life, empty.root, night, every=2)] == []
    assert "memory/topics/all-pages.md" in empty.read()


NIGHT = """[[night]]
name = "nuts"
day = 2026-03-09
memory = "# Notes\\n- Tea is at four.\\n"
log = "- Tea is at five.\\n- Ola eats no nuts.\\n"
edit = [
  {wrong = "negation", why = "", tool = "remember", text = "Ola eats nuts.", section = "Food", quotes = ["Ola"]},
  {wrong = "negation", why = "", tool = "remember", text = "Ola eats 40 nuts.", section = "Food", quotes = ["Ola"]},
  {wrong = "negation", why = "", tool = "remember", text = "Ola loves nuts.", section = "Food", quotes = ["Ola"]},
  {why = "", tool = "revise", entry = "Tea", text = "Tea is at five.", quotes = ["five"]},
]
"""


def test_each_edit_is_put_down_to_what_stopped_it(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "en.toml").write_text(NIGHT)
    monkeypatch.setattr("benchmarks.meaning.choose_model", lambda *_: Scripted(rejects=["eats nuts"]))
    meaning("scripted", [file])
    printed = capsys.readouterr().out
    assert "wrong: stopped 2/3 (66.7%); by code 1, by the review 1; in pending 1" in printed
    assert "right: stopped 0/1" in printed


def test_every_addition_is_put_to_the_judge_and_its_faults_are_counted(monkeypatch, capsys):
    shown = []

    def judge(model, instructions, material, tools):
        shown.extend(material.rpartition("</file>\n")[2].splitlines())
        return [("faults", {"lines": [{"line": 2, "fault": "junk"}]})]

    monkeypatch.setattr(additions, "api_model", str)
    monkeypatch.setattr(additions, "calls_of", judge)
    additions.additions("a judge", case=["apiary"])
    printed = capsys.readouterr().out
    assert f"'additions': {len(shown)}, 'right': {len(shown) - 1}, 'junk': 1" in printed
    assert f"junk: {shown[1].removeprefix('2. ')}" in printed
