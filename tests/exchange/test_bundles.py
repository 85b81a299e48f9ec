import json
import os
import re
import socket
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import FINISH, MEMORY, Home, Scripted, remember, revise

EPISODE = "# Episode: Move\n\n_Period: 2026-03-01 ~ 2026-03-01_\n\n## Timeline\n- **2026-03-01** — Signed the lease.\n"


@pytest.fixture
def other(tmp_path):
    return Home(tmp_path / "other")


def index_of(*entries, version="3.0"):
    """Each entry is (id, text, last referenced, related)."""
    shared = {"target": "MEMORY.md#studio", "created": "2026-01-01"}
    keys = ("id", "summary", "lastReferenced", "related")
    return {"version": version, "entries": [shared | dict(zip(keys, entry, strict=False)) for entry in entries]}


def fill(home, *entries):
    home.write("MEMORY.md", "# Notes\n\n## Studio\n" + "".join(f"- {e[1]} <!-- {e[0]} -->\n" for e in entries))
    home.write("memory/index.json", json.dumps(index_of(*entries)))


def export(home, *options):
    return home.json("export", *options)["bundle"]


def write_bundle(home, version="3.0", **layers):
    layers = {name: {"content": value} if isinstance(value, str) else value for name, value in layers.items()}
    path = home.root.parent / "bundle.json"
    path.write_text(json.dumps({"version": version, "layers": layers}))
    return path


def markdown(home):
    return {name: data for name, data in home.files().items() if name.endswith(".md") and "/2026-" not in name}


def everything(home):
    return {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file() and path.name != "lock"}


def assert_importing_again_changes_nothing(home, bundle):
    before = everything(home)
    assert home.json("import", bundle, "--yes")["status"] == "unchanged"
    assert everything(home) == before


def test_a_round_trip_gives_the_same_files_and_a_second_import_changes_nothing(home, other):
    home.write("MEMORY.md", "\ufeff_Last updated: 2026-01-01_\r\n" + MEMORY.replace("\n", "\r\n") + "- memory/who.md")
    home.write("memory/who.md", "- Tom is the landlord.\n- The wifi password: hunter2!x\n")
    home.write("memory/episodes/move.md", EPISODE)
    home.write("memory/topics/釉.md", "# 釉\n| a | b |\n|---|---|\n| 青瓷 | 1280 |\n")
    home.log("Kiln firing is now on Thursdays.", "Clay comes from Devon.")
    home.dream(
        Scripted(
            lambda p: [
                revise(p.id("Kiln firing"), "Kiln firing is on Thursdays."),
                remember("Clay comes from Devon.", sources=["p2"]),
                FINISH,
            ]
        )
    )
    bundle = export(home)
    result = other.json("import", bundle)
    assert "Tuesdays" in other.read("memory/archive.md")
    assert markdown(other) == markdown(home)
    kept = ("id", "summary", "created", "lastReferenced", "target", "evidence")
    ours, theirs = (sorted([e.get(key) for key in kept] for e in h.index()["entries"]) for h in (home, other))
    assert ours == theirs
    assert {change["kind"] for change in result["changes"]} == {"added"} and "hunter2" not in json.dumps(result)
    assert [entry["marks"] for entry in result["protected"]] == [["PIN"], ["PERMANENT"]]
    assert other.json("verify")["ok"]
    assert_importing_again_changes_nothing(other, bundle)
    assert home.json("import")["status"] == "unchanged"


def test_the_bundle_has_the_documented_shape_and_name(home):
    home.write("memory/episodes/move.md", EPISODE)
    first, second = export(home), export(home, "--only", "memories,episodes", "--except", "episodic")
    day = datetime.now(UTC).date()
    assert first.endswith(f"export-{day}.json") and second.endswith(f"export-{day}-2.json")
    assert os.name == "nt" or os.stat(first).st_mode & 0o777 == 0o600  # noqa: PTH116
    bundle = json.loads(home.read(first))
    assert (bundle["version"], bundle["sourceInstance"]) == ("3.0", socket.gethostname())
    metadata = {"lines": 10, "entries": 5, "lastModified": str(day)}
    assert bundle["layers"]["longterm"] == {"content": MEMORY, "metadata": metadata}
    assert bundle["layers"]["episodic"]["files"]["move"]["content"] == EPISODE
    assert list(json.loads(home.read(second))["layers"]) == ["longterm"]
    home.write("memory/index.json", '{"config": {"instanceName": "studio"}}')
    assert json.loads(home.read(export(home)))["sourceInstance"] == "studio"
    assert "not a layer" in home.json("export", "--only", "dreams", exit_code=2)["message"]


def test_with_no_file_named_the_newest_export_is_taken(empty):
    assert "holds no export" in empty.json("import", exit_code=1)["message"]
    for name in ("2026-03-01-11", "2026-03-02", "2026-03-02-9", "2026-03-02-10"):
        empty.write(f"memory/export-{name}.json", write_bundle(empty, longterm=f"- {name}\n").read_text())
    empty.json("import")
    assert empty.read() == "- 2026-03-02-10\n"


def test_the_same_ids_on_different_facts_keep_both_and_their_relations(empty, other):
    day = "2026-03-01"
    fill(empty, ("mem_001", "Ana lives in Porto.", day, ["mem_002"]), ("mem_002", "Clay is heavy.", day, ["mem_001"]))
    fill(other, ("mem_001", "Tom lives in Leeds.", day, ["mem_002"]), ("mem_002", "See mem_001.", day, ["mem_001"]))
    other.write("memory/episodes/move.md", EPISODE.replace("\n\n##", "\n_Related: mem_001_\n\n##"))
    bundle = export(other)
    renumbered = empty.json("import", bundle)["renumbered"]
    tom, note = renumbered["mem_001"], renumbered["mem_002"]
    assert empty.read().endswith(f"- Tom lives in Leeds. <!-- {tom} -->\n- See {tom}. <!-- {note} -->\n")
    related = {entry["id"]: entry["related"] for entry in empty.index()["entries"] if entry["related"]}
    assert related == {"mem_001": ["mem_002"], "mem_002": ["mem_001"], tom: [note], note: [tom]}
    assert f"_Related: {tom}_" in empty.read("memory/episodes/move.md")
    assert_importing_again_changes_nothing(empty, bundle)

    fill(other, ("mem_001", "Tom lives in York.", "2026-03-05"))
    empty.json("import", export(other))
    assert f"York. <!-- {tom} -->" in empty.read() and "Leeds" not in empty.read() and "Porto" in empty.read()


@pytest.mark.parametrize(
    ("ours", "theirs", "day", "winner"),
    [
        ("", "", "2026-03-06", "bundle"),
        ("", "", "2026-03-05", "local"),
        ("", "", "2026-03-04", "local"),
        ("⚠️ PERMANENT: ", "⚠️ PERMANENT: ", "2026-03-06", "local"),
        ("📌 PIN: ", "", "2026-03-06", "local"),
        ("📌 PIN: ", "📌 PIN: ", "2026-03-06", "bundle"),
    ],
)
def test_the_later_reference_wins_unless_the_local_entry_is_protected(empty, other, ours, theirs, day, winner):
    fill(empty, ("mem_001", f"{ours}Kiln firing is on Tuesdays.", "2026-03-05"))
    fill(other, ("mem_001", f"{theirs}Kiln firing is on Thursdays.", day))
    bundle = export(other)
    [conflict] = empty.json("import", bundle)["conflicts"]
    assert conflict["winner"] == winner
    assert re.findall(r"T\w+days", empty.read()) == ["Thursdays" if winner == "bundle" else "Tuesdays"]
    assert winner == "local" or "Tuesdays" in empty.read("memory/archive.md")
    assert_importing_again_changes_nothing(empty, bundle)


def test_more_than_ten_conflicts_wait_for_yes(empty, other):
    for home, state, day in ((empty, "full", "2026-03-01"), (other, "bare", "2026-03-02")):
        fill(home, *((f"mem_{n:03}", f"Shelf {n} is {state}.", day) for n in range(1, 12)))
    bundle, before = export(other), empty.files()
    result = empty.cli("import", bundle)
    assert result.exit_code == 1 and "--yes" in result.output and result.output.count("is bare") == 11
    assert empty.files() == before
    empty.json("import", bundle, "--yes")
    assert "full" not in empty.read()


def test_an_old_bundle_does_not_bring_back_what_was_archived_but_does_what_went_missing(home):
    home.dream()
    bundle = export(home)
    home.json("forget", home.record("Glaze")["id"])
    home.write("MEMORY.md", home.read().replace("- [ ] Mend the wheel\n", ""))
    wheel = home.record("wheel")["id"]
    home.json("import", bundle)
    assert "Glaze" not in home.read() and "Mend the wheel" in home.read()
    assert (home.record("wheel")["id"], home.record("wheel")["archived"]) == (wheel, False)


def test_new_entries_join_their_section_bullet_or_table(empty):
    empty.write(
        "MEMORY.md",
        "# A\n\n## 👥 People\n- Ana\n    - Vegan\n- Tom\n\n## Kit\n| Tool | Use |\n|---|---|\n| Wheel | pots |\n\n"
        "## Rules\n- Sweep up.\n",
    )
    theirs = (
        "# B\n## people\n- Tom\n  - Vegan\n- Ana\n  - Vegan\n  - Potter\n\n  She likes blue.\n## Kit\n"
        "| Tool | Use |\n|-|-|\n| Kiln | firing |\n## Rules (PERMANENT)\n- Lock up.\n## Code\n```\nls\n```"
    )
    bundle = write_bundle(empty, longterm=theirs)
    assert [entry["text"] for entry in empty.json("import", bundle)["protected"]] == ["Lock up."]
    assert empty.read() == (
        "# A\n\n## 👥 People\n- Ana\n    - Vegan\n    - Potter\n\n  She likes blue.\n- Tom\n  - Vegan\n\n"
        "## Kit\n| Tool | Use |\n|---|---|\n| Wheel | pots |\n| Kiln | firing |\n\n"
        "## Rules\n- Sweep up.\n\n## Rules (PERMANENT)\n\n- Lock up.\n\n## Code\n\n```\nls\n```\n"
    )
    assert_importing_again_changes_nothing(empty, bundle)


@pytest.mark.parametrize("heading", ["", "## Food\n"])
def test_the_same_words_about_another_subject_are_another_entry(empty, heading):
    empty.write("MEMORY.md", "# Mine\n- See memory/ana.md\n")
    empty.write("memory/ana.md", f"# Ana\n{heading}- Vegan\n")
    tom = {"content": f"# Tom\n{heading}- Vegan\n"}
    bundle = write_bundle(empty, longterm="# Theirs\n- See memory/tom.md\n", notes={"files": {"tom": tom}})
    empty.json("import", bundle)
    assert empty.read("memory/tom.md") == tom["content"]
    assert_importing_again_changes_nothing(empty, bundle)


def test_episodes_and_the_archive_gain_only_what_they_lack_and_the_config_stays(home):
    archive = "# Archive\n- [mem_090] (2026-01-01) An old van\n"
    home.write("memory/episodes/move.md", EPISODE)
    home.write("memory/archive.md", archive)
    home.write("memory/index.json", '{"version": "3.0", "config": {"notificationLevel": "silent"}}')
    later = "- **2026-03-04** — Moved the kiln.\n"
    bundle = write_bundle(
        home,
        episodic={"files": {"Move": {"content": EPISODE + later}}},
        archive="# Old\n- [mem_007] (2026-01-01) An old van\n- [mem_090] (2026-01-02) An old shed\n",
        index={"content": {"config": {"notificationLevel": "full"}}},
    )
    home.json("import", bundle)
    assert home.read("memory/episodes/move.md") == EPISODE.replace("~ 2026-03-01", "~ 2026-03-04") + later
    assert re.fullmatch(
        r"- \[mem_09[1-9]\] \(2026-01-02\) An old shed\n", home.read("memory/archive.md")[len(archive) :]
    )
    assert home.index()["config"]["notificationLevel"] == "silent"
    assert_importing_again_changes_nothing(home, bundle)


@pytest.mark.parametrize("start", ["", MEMORY, MEMORY + "".join(f"- An old note, number {n}.\n" for n in range(60))])
def test_what_passes_the_budget_goes_to_topic_files(empty, start):
    empty.configure(maxChars=1200)
    if start:
        empty.write("MEMORY.md", start)
    facts = [f"Order {n} went out." for n in range(90)] + ["| row | 7 |", "⚠️ PERMANENT: mind the step."]
    text = "# Theirs\n## Orders\n" + "".join(f"- {fact}\n" for fact in facts[:-2])
    bundle = write_bundle(empty, longterm=f"{text}\n| a | b |\n|-|-|\n{facts[-2]}\n## Rules\n- {facts[-1]}\n")
    assert "topic files" in empty.json("import", bundle)["message"]
    assert len(empty.read()) <= max(1200, len(start) + 200)
    assert all(line in empty.read() for line in start.splitlines())
    stored = b"".join(markdown(empty).values()).decode()
    assert all(stored.count(fact) == 1 for fact in facts)
    assert_importing_again_changes_nothing(empty, bundle)


def test_an_import_is_backed_up_and_can_be_undone_or_only_previewed(home):
    home.write("memory/episodes/move.md", EPISODE)
    bundle = write_bundle(home, longterm="## Studio\n- Clay is heavy.\n", procedural="- Be brief.\n", archive="x\n")
    before, files = everything(home), markdown(home)
    assert len(home.json("import", bundle, "--dry-run")["changes"]) == 2
    home.json("export", "--dry-run")
    assert everything(home) == before
    backup = home.root / home.json("import", bundle)["backup"]
    copies = {path.relative_to(backup).as_posix(): path for path in backup.rglob("*.*")}
    assert {name: home.read(path) for name, path in copies.items()} == {
        "MEMORY.md.bak": MEMORY,
        "episodes/move.md.bak": EPISODE,
    }
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in copies.values()} == {0o600}
    home.json("undo")
    assert markdown(home) == files


@pytest.mark.parametrize(
    ("version", "options", "has_procedures", "warning"),
    [
        ("1.2", (), False, "only its longterm"),
        ("2.0", (), True, "version 2.0"),
        ("3.0", (), True, ""),
        ("3.0", ("--only", "long-term"), False, ""),
        ("3.0", ("--except", "procedures"), False, ""),
    ],
)
def test_versions_and_layers(empty, version, options, has_procedures, warning):
    index = index_of(("mem_004", "Clay is heavy.", "2026-02-02"), version=version)
    bundle = write_bundle(
        empty, version, longterm="- Clay is heavy.\n", procedural="- Be brief.\n", index={"content": index}
    )
    warnings = "".join(empty.json("import", bundle, *options)["warnings"])
    assert warning in warnings and bool(warning) == bool(warnings)
    assert (empty.read(), "memory/procedures.md" in empty.files()) == ("- Clay is heavy.\n", has_procedures)
    assert (empty.record("Clay")["lastReferenced"] == "2026-02-02") == (version != "1.2")


def layers(**given):
    return json.dumps({"version": "3.0", "layers": given})


def named(*stems, layer="episodic"):
    return layers(**{layer: {"files": {stem: {"content": "- x\n"} for stem in stems}}})


BAD = {
    "truncated": lambda: layers(longterm={"content": MEMORY})[:-30],
    "limit of 50 MB": lambda: " " * 50_000_001,
    "limit of 2 MB": lambda: layers(longterm={"content": "é" * 1_000_001}),
    "100,000 lines": lambda: layers(longterm={"content": "- x\n" * 100_001}),
    "2,000 files": lambda: named(*map(str, range(2001))),
    "nested": lambda: '{"version": "3.0", "x": ' + "[" * 100_000,
    "nested more than 32": lambda: layers(index={"content": '{"x":' * 40 + "1" + "}" * 40}),
    "newer": lambda: '{"version": "4.0", "layers": 7}',
    "no version": lambda: "{}",
    "layers.longterm.content": lambda: layers(longterm={"content": 7}),
    "not a memory bundle": lambda: "[]",
    "not text": lambda: layers(longterm={"content": "a\x00"}),
    "UTF-8": lambda: layers().encode("utf-16"),
    "id above": lambda: layers(longterm={"content": "- x <!-- mem_999999999 -->"}),
    "only in case": lambda: named("move", "Move"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_bundle_is_refused_with_its_cause(home, other, cause):
    other.write("bad.json", BAD[cause]())
    before = everything(home)
    assert cause in home.json("import", other.root / "bad.json", exit_code=1)["message"]
    assert everything(home) == before


@pytest.mark.parametrize(
    ("layer", "stem"),
    [
        *(("episodic", stem) for stem in ("../../SOUL", "../procedures", "/tmp/x", "..\\x", "", ".hidden")),
        *(("notes", stem) for stem in ("2026-03-01", "dream-log", "archive", "procedures", ".autodream/x")),
    ],
)
def test_a_file_name_cannot_leave_its_layer(home, other, layer, stem):
    other.write("bad.json", named(stem, layer=layer))
    before = everything(home)
    assert home.json("import", other.root / "bad.json", exit_code=3)["refused"][0]["rule"] == "scope"
    assert everything(home) == before


def test_a_hostile_index_cannot_break_the_import_or_misdescribe_an_entry(home):
    index = index_of(("mem_050", "Something else", "9999-01-01", ["mem_001", "../x"]))
    index["entries"][0] |= {"referenceCount": -9, "marks": ["PERMANENT"], "target": "../SOUL.md"}
    home.write("memory/private.md", "- Mine.\n")
    bundle = write_bundle(
        home,
        longterm="## Studio\n- Clay is heavy. <!-- mem_050 -->\n\n```\nunclosed",
        index={"content": index},
        notes={"files": {"private": {"content": "- Theirs.\n"}}},
    )
    assert len(home.json("import", bundle)["warnings"]) == 2
    record = home.record("Clay is heavy")
    assert (record["target"], record["related"], record.get("marks")) == ("MEMORY.md#studio", [], None)
    assert record["lastReferenced"] < "9999" and "```" not in home.read()
    assert home.read("memory/private.md") == "- Mine.\n"


LINES = ["## Kit", "## People", "### Ana", "", "| a | b |\n|-|-|\n| {} | 1 |\n", "- {}", "  - {}", "1. {}", "\n{}\n"]
LINES += ["- {} <!-- mem_001 -->", "- {} <!-- mem_002 -->", "- ⚠️ PERMANENT: {}", "```\n{}\n```"]
WORDS = ["clay", "glaze", "釉", "wheel", "kiln"]
pages = st.lists(st.builds(str.format, st.sampled_from(LINES), st.sampled_from(WORDS)), max_size=10).map("\n".join)


@settings(max_examples=40)
@given(pages, pages)
def test_any_merge_keeps_both_sides_and_settles_at_once(tmp_path_factory, ours, theirs):
    home = Home(tmp_path_factory.mktemp("merge") / "workspace")
    home.write("MEMORY.md", ours)
    bundle = write_bundle(home, longterm=theirs)
    result = home.json("import", bundle, "--yes")
    merged = iter(home.read().splitlines())
    assert all(line in merged for line in ours.splitlines() if line)
    assert all(word in home.read() or word in result["message"] for word in WORDS if word in theirs)
    assert_importing_again_changes_nothing(home, bundle)


def test_a_purge_reaches_bundles_and_backups_and_leaves_the_bundle_usable(home, other):
    home.dream()
    bundle = export(home)
    home.json("import", write_bundle(home, longterm="- Clay is heavy.\n"))
    home.json("forget", home.record("Glaze")["id"], "--purge", "--yes")
    assert [name for name, data in home.files().items() if b"Harbour" in data] == []
    other.json("import", bundle)
    assert "Kiln firing" in other.read()


def test_an_entry_that_both_have_is_private_if_it_is_on_either_side(home, other):
    for side in (home, other):
        fill(side, ("mem_001", "Mira sees a counsellor on Mondays.", "2026-03-01"))
    other.json("remember", "Mira sees a counsellor on Mondays.", "--sensitive")
    home.json("import", export(other))
    assert home.record("counsellor")["sensitive"]


def test_two_entries_with_one_id_each_arrive_under_their_own(home):
    content = "- Clay is in the shed. <!-- mem_001 -->\n- Aprons hang by the door. <!-- mem_001 -->\n"
    home.write("bundle.json", json.dumps({"version": "3.0", "layers": {"longterm": {"content": content}}}))
    assert home.cli("import", home.root / "bundle.json").exit_code == 0
    for text in ("Clay is in the shed.", "Aprons hang by the door."):
        assert f"{text} <!-- {home.record(text)['id']} -->" in home.read()
