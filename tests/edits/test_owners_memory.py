"""MEMORY.md as people really keep it, and what earlier tools left beside it."""

import json
import unicodedata

import pytest

from autodream.errors import Failure
from autodream.memory.document import Document
from autodream.memory.dream_log import count_dreams
from autodream.memory.kept_lines import signed
from autodream.memory.layout import Layout
from autodream.memory.markers import Mark
from autodream.reports.outcome import Status
from autodream.store.listing import LARGEST_PAGE
from support import FINISH, Scripted, remember, revise, rules_of

NOTE = "Glaze arrives on Friday."


def changed_by(home, memory, *calls, note=NOTE):
    """MEMORY.md after a dream that makes these calls, without the ids that it adds."""
    home.write("MEMORY.md", memory)
    home.log(note)
    run = home.dream(Scripted(lambda prompt: [*(c(prompt) if callable(c) else c for c in calls), FINISH]))
    assert (run.status, run.refused) == (Status.DREAMED, ())
    text = home.read()
    for entry in home.index()["entries"]:
        text = text.replace(f" <!-- {entry['id']} -->", "")
    return text


@pytest.mark.parametrize(
    ("memory", "section"),
    [
        ("# Atelier\n- a\n{}\n# Famille\n- b\n", "atelier"),
        ("# 记忆\n\n## 🏺 工作室（重要）\n- a\n{}\n## 家人\n", "工作室"),
        ("## Clients\n### Acme\n- a\n## Suppliers\n### Acme\n- b\n{}", "Suppliers > Acme"),
        ("## C\n- a\n## C#\n- b\n{}## C++ ##\n- c\n", "C#"),
        ("Studio\n======\n- a\n  - b\n{}\nHome\n====\n", "Studio"),
        ("---\ntitle: x\n---\n## Studio\n- a\n{}\n```\n## Studio\n```\n", "Studio"),
        ("".join(f"## Part {n}\n- a\n" for n in range(56)) + "{}", "Part 55"),
    ],
)
def test_an_entry_is_filed_under_the_owners_heading(empty, memory, section):
    assert changed_by(empty, memory.format(""), remember(NOTE, section)) == memory.format(f"- {NOTE}\n")


def test_a_heading_is_added_only_when_none_fits_and_at_the_owners_level(empty):
    memory = "# Glaze (bought)\n* a\n\n# Home\n* b\n"
    assert changed_by(empty, memory, remember(NOTE, "Glaze (arrives)")).startswith(f"{memory}\n# Glaze (arrives)\n")


@pytest.mark.parametrize("title", ["## Rules\n\n## Kiln (PERMANENT)", "# Notes\n\n## Rules\n\n### Kiln (PERMANENT)"])
@pytest.mark.parametrize("section", ["Glaze", "Rules > Glaze"])
def test_a_new_heading_does_not_come_between_an_unclosed_fence_and_its_own(empty, title, section):
    ending = title.rpartition("\n")[2] + "\n```\nfire --slow\n"
    after = changed_by(empty, f"{title}\n```\nfire --slow\n", remember(NOTE, section))
    assert after.endswith(ending)
    assert f"Glaze\n\n- {NOTE}\n" in after


@pytest.mark.parametrize(
    ("above", "section"), [("", "Glaze"), ("# Notes\n\n", "Glaze"), ("## Rules\n\n", "Rules > Glaze")]
)
def test_no_heading_is_added_where_it_would_take_in_an_unclosed_fence(empty, above, section):
    ending = "```\n- ⚠️ PERMANENT: fire slowly\n"
    after = changed_by(empty, f"{above}Words.\n\n{ending}", remember(NOTE, section))
    assert after == f"{above}Words.\n\n- {NOTE}\n\n{ending}"


MIXED = """---
owner: Mira
---
# Notes

## Supplies
Glaze arrives on Monday,
as a rule.

| Item | Day |
|:-----|-----|
| Clay | Monday |

1. Wheel
   * Belt comes on Monday

```sh
fire --slow
```
"""


def test_each_row_paragraph_and_bullet_is_an_entry():
    assert [block.shape for block in Document(MIXED).entries] == ["paragraph", "row", "bullet", "bullet", "code"]


@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip], ids=["lf", "bom crlf", "no end"]
)
def test_edits_keep_the_owners_structure_and_every_other_byte(empty, saved):
    after = changed_by(
        empty,
        saved(MIXED),
        lambda prompt: revise(prompt.id("Glaze arrives"), NOTE),
        lambda prompt: revise(prompt.id("Clay"), "| Clay | Friday |"),
        remember("| Sand | Friday |", "Supplies"),
        lambda prompt: remember("Pedal arrives on Friday", "Supplies", under=prompt.id("Wheel")),
        note="Glaze, clay, sand and the pedal: each arrives on Friday.",
    )
    expected = MIXED.replace("Glaze arrives on Monday,\nas a rule.", NOTE)
    expected = expected.replace("| Clay | Monday |", "| Clay | Friday |\n| Sand | Friday |")
    assert after == saved(expected.replace("on Monday\n", "on Monday\n   * Pedal arrives on Friday\n"))


def test_an_index_of_links_stays_an_index(empty):
    index = "# Index\n- [Studio](memory/studio.md)\n- [[family]]\n- [Bank](../bank.md)\n"
    empty.write("memory/studio.md", "# Studio\n- The kiln is old.\n")
    empty.write("memory/family.md", "# Family\n- Jo is six.\n")
    assert changed_by(empty, index, remember(NOTE, "Studio")) == index
    assert empty.read("memory/studio.md").startswith(f"# Studio\n- The kiln is old.\n- {NOTE}")


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        *((f"## Rules {label}\n- a", {Mark.PERMANENT}) for label in ("⚠️ PERMANENT", "⚠ PERMANENT", "(PERMANENT)")),
        *((f"- {label} a", {Mark.PERMANENT}) for label in ("**PERMANENT**", "[PERMANENT]", "PERMANENT:", "⚠️PERMANENT")),
        ("# PERMANENT rules\n## Kiln\n- a", {Mark.PERMANENT}),
        ("- 📌 **PIN** a\n  - b", {Mark.PIN}),
        ("## Orders [HIGH]\n- a", {Mark.HIGH}),
        ("- a permanent marker pen", set()),
        ("- The move is PERMANENT.", set()),
        ("- Set HTTP_PERMANENT_REDIRECT", set()),
        ("## NON-PERMANENT staff\n- a", set()),
        ("## 📌 Key Decisions\n- a", set()),
    ],
)
def test_a_mark_protects_only_as_a_label(text, marks):
    assert Document(text).entries[-1].marks == marks


def test_ids_on_headings_are_adopted_when_unambiguous_and_never_handed_out_again(empty):
    memory = "## Studio\n### Kiln (mem_004)\n- Old kiln\n### Wheel (mem_009)\n- Belt\n### Sink (mem_009)\n- Drain\n"
    changed_by(empty, memory, remember(NOTE))
    ids = {entry["summary"]: entry["id"] for entry in empty.index()["entries"]}
    assert ids.pop("Old kiln") == "mem_004"
    assert sorted(ids.values()) == ["mem_010", "mem_011", "mem_012"]


PROMOTION = """<!-- openclaw-memory-promotion:memory:memory/2026-03-0{0}.md:14:17 -->
- Mugs of size {0} sell best [score=0.850{1}]
"""


def test_a_promotion_keeps_its_comment_and_takes_it_to_the_archive(home):
    first, second = (
        PROMOTION.format(1, " recalls=0 avg=0.620 source=memory/2026-03-01.md:14-17"),
        PROMOTION.format(2, ""),
    )
    home.append("MEMORY.md", f"\n## Promoted From Short-Term Memory (2026-03-08)\n\n### Global\n{first}{second}")
    home.log(NOTE)
    run = home.dream(
        Scripted(lambda prompt: [("retire", {"id": prompt.id("size 1"), "reason": "stale"}), remember(NOTE, "Global")]),
        mode="full",
    )
    assert rules_of(run) == {"scope"}
    assert home.read().endswith(f"### Global\n{second}")
    assert all(line in home.read("memory/archive.md") for line in first.splitlines())


ENTRY = {
    "id": "mem_007",
    "summary": "Glaze comes from Harbour Supplies",
    "source": "memory/2026-02-10.md",
    "target": "MEMORY.md#Studio",
    "created": "2026-02-10",
    "lastReferenced": "2026-03-01T04:00:00Z",
    "referenceCount": 3,
    "tags": ["studio"],
    "mood": "calm",
}
HISTORY = [{"date": "2026-03-01", "score": 70}]
INDEXES = {
    "template": {"lastDream": None, "entries": [], "stats": {"totalEntries": 0, "healthHistory": []}},
    "history on top": {"config": {"notificationLevel": "full"}, "entries": [ENTRY], "healthHistory": HISTORY},
    "whole metrics": {
        "entries": [ENTRY | {"archived": False}],
        "stats": {"healthMetrics": {"freshness": 90}, "healthHistory": HISTORY},
    },
    "improvised": {"schema": "mine", "stats": {"dailyLogs": 9}, "consolidationHistory": [{"date": "2026-03-01"}]},
}


@pytest.mark.parametrize("old", INDEXES.values(), ids=INDEXES)
def test_an_index_of_any_shape_keeps_what_is_usable(home, old):
    home.write("memory/index.json", text := json.dumps({"version": "3.0"} | old))
    assert home.dream(Scripted()).status is Status.DREAMED
    index = home.index()
    assert home.read("memory/index.json.bak") == text
    assert len(index["entries"]) == 5
    assert old.get("config", {}).items() <= index["config"].items()
    assert all(index[key] == old[key] for key in ("schema", "consolidationHistory") if key in old)
    if old.get("entries"):
        kept = home.record("Harbour")
        assert [kept[key] for key in ("id", "referenceCount", "lastReferenced", "mood")] == [
            "mem_007",
            3,
            "2026-03-01",
            "calm",
        ]
        assert index["stats"]["healthHistory"][0] == HISTORY[0]


@pytest.mark.parametrize("old", ["", "[]", '{"entries": [{"id": "mem_0', '{"entries": {"a": 1}, "stats": 4}', b"\xff"])
def test_a_broken_index_is_copied_and_rebuilt(home, old):
    home.write("memory/index.json", old)
    before = home.files()["memory/index.json"]
    assert home.dream(Scripted()).status is Status.DREAMED
    assert len(home.index()["entries"]) == 5
    assert home.files()["memory/index.json.bak"] == before


def test_old_dreams_are_counted_by_their_headings():
    headings = [
        "🌙 Dream #3 — 2026-02-12\n### Changes\n### 💡 Suggestions",
        "🌙 Dream #3 — 2026-02-21 (04:00)",
        "🌙 Dream #13 — 2026-02-22（2026-02-23 04:00 示例）",
        "🌀 Dream Report — 2026-02-24 04:00 UTC\n### 🧠 Health: 70/100",
        "Dream #1 — First Memory Sweep",
        "2026-02-25 03:00 AM - First Dream Cycle",
    ]
    log = "# Dream Log\n" + "".join(f"## {heading}\n" for heading in headings)
    assert count_dreams({"memory/dream-log.md": log}, Layout()) == 6


@pytest.mark.parametrize(
    "content",
    ["- 周四烧窑\n".encode("gbk"), "- a\n".encode("utf-16"), b"a" * (LARGEST_PAGE + 1)],
    ids=["gbk", "utf-16", "oversized"],
)
def test_an_unusable_memory_file_stops_the_run_before_any_request(home, content):
    home.write("MEMORY.md", content)
    home.log(NOTE)
    before = home.files()
    with pytest.raises(Failure, match=r"MEMORY\.md"):
        home.dream(model := Scripted())
    assert (model.requests, home.files()) == ([], before)


def test_a_memory_file_that_is_a_link_in_scope_stays_a_link(home):
    (home.root / "MEMORY.md").rename(home.root / "memory/core.md")
    (home.root / "MEMORY.md").symlink_to("memory/core.md")
    home.log(NOTE)
    home.dream(Scripted([remember(NOTE), FINISH]))
    assert (home.root / "MEMORY.md").is_symlink()
    assert home.read("memory/core.md").count(NOTE) == 1


SETTINGS = '{\n  "preservePatterns": ["Zoë"],\n  "markLogs": false\n}\n'


@pytest.mark.parametrize(
    "saved",
    [
        SETTINGS.replace("\n", "\r\n"),
        "\ufeff" + SETTINGS,
        unicodedata.normalize("NFD", SETTINGS),
        SETTINGS.replace("\n", "  \n"),
        SETTINGS.rstrip(),
    ],
    ids=["crlf", "bom", "decomposed", "trailing spaces", "no final newline"],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_settings_read_the_same_however_they_were_saved(empty, saved, form):
    empty.write(".autodream.json", saved)
    changed_by(empty, unicodedata.normalize(form, "## Studio\n- Zoë has the spare set.\n"))
    assert empty.index()["entries"][0]["preserved"]
    assert empty.read("memory/2026-03-09.md") == f"- {NOTE}\n"


def test_the_same_line_under_two_headings_keeps_its_own_ids(empty):
    for memory in (
        "## Ana\n## Tom\n- Vegan\n",
        "## Ana\n- Vegan\n## Tom\n- Vegan\n",
        "## Ana\n- Vegan\n\n## Tom\n- Vegan\n",
    ):
        empty.write("MEMORY.md", memory)
        empty.dream(Scripted(), mode="full")
        assert empty.index()["entries"][0]["target"] == "MEMORY.md#tom"


def test_a_password_above_a_line_of_codes_does_not_freeze_that_line(empty):
    totals = signed("_Running totals, by code from the readings:_")
    memory = f"- The glaze has number 1047. password: kiln-Secret-48151623\n\n{totals}\n\n## Studio\n- a\n"
    after = changed_by(empty, memory, remember(NOTE))
    assert NOTE in after and totals not in after
