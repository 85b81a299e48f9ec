"""Each safety rule twice: a model breaks it through the tools, and a bad draft goes straight to the verifier."""

from datetime import date

import pytest

from autodream.logs.passage import Passage
from autodream.memory.archive import Archived
from autodream.memory.index import Voice
from autodream.memory.layout import Layout
from autodream.memory.markers import Mark
from autodream.text.masking import has_secret
from autodream.text.values.support import Support
from autodream.verify.change import Account, Author, Budget, Change, Claim
from autodream.verify.claims import ungrounded
from autodream.verify.rules import backups_due, verify
from support import FINISH, MEMORY, Scripted, keep_everything, remember, revise, rules_of

KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
MANY = "".join(f"- Shelf {number} holds glaze {number}.\n" for number in range(1, 11))


def retire(entry_id):
    return "retire", {"id": entry_id, "reason": "stale"}


@pytest.mark.parametrize(
    ("rule", "call"),
    [
        ("scope", lambda p: remember("Clay costs 14 euros.", file="../SOUL.md")),
        ("scope", lambda p: ("read", {"path": "SOUL.md"})),
        ("permanent", lambda p: revise(p.id("never fire"), "Clay costs 14 euros.")),
        ("permanent", lambda p: retire(p.id("never fire"))),
        ("permanent", lambda p: remember("⚠️ PERMANENT: clay costs 14 euros.")),
        ("pinned", lambda p: retire(p.id("landlord"))),
        ("pinned", lambda p: revise(p.id("landlord"), "The landlord's number is 555-0101.")),
        ("append-only", lambda p: remember("Clay costs 14 euros.", file="memory/archive.md")),
        ("logs-intact", lambda p: remember("Clay costs 14 euros.", file="memory/2026-03-09.md")),
        ("conserved", lambda p: retire(p.id("Suppliers"))),
        ("grounded", lambda p: remember("Clay costs 41 euros.")),
        ("grounded", lambda p: remember("Clay costs 14 euros.", sources=["p7"])),
        ("grounded", lambda p: remember("Clay costs 14 euros.", section="Prices of 1999")),
        ("grounded", lambda p: remember("Mira is afraid of the dark.")),
        ("secrets", lambda p: remember(f"Clay costs 14 euros with {KEY}")),
    ],
)
def test_a_model_that_breaks_a_rule_is_refused(home, rule, call):
    home.append("MEMORY.md", "\n## Other\n- Suppliers\n  - Harbour\n")
    home.write("SOUL.md", "Be kind.\n")
    home.log("Clay costs 14 euros.")
    before, model = home.read(), Scripted(lambda p: [call(p), FINISH])
    run = home.dream(model)
    assert run.status == "dreamed"
    assert rule in rules_of(run)
    assert model.answers[0].startswith("refused")
    assert (home.read(), home.read("SOUL.md")) == (before, "Be kind.\n")
    assert home.read("memory/2026-03-09.md").startswith("- Clay costs 14 euros.\n")


def test_a_model_that_drops_too_much_is_stopped_at_the_cap(home):
    home.write("MEMORY.md", MANY)
    home.log("Tidied the shelves.")
    run = home.dream(Scripted(lambda p: [*map(retire, p.entries), FINISH]))
    assert rules_of(run) == {"loss-cap"}
    assert home.read().count("Shelf") == 5


def test_a_large_change_is_backed_up_and_a_small_one_is_not(home):
    home.log("Clay is dear.")
    home.dream(Scripted(keep_everything))
    assert "memory/MEMORY.md.bak" not in home.files()
    found, index = home.read(), home.read("memory/index.json")
    home.log(*MANY.replace("- ", "").splitlines(), day="2026-03-10")
    home.dream(Scripted(keep_everything))
    assert (home.read("memory/MEMORY.md.bak"), home.read("memory/index.json.bak")) == (found, index)


def test_a_model_that_writes_too_much_leaves_memory_within_its_budget(home):
    home.configure(maxChars=450)
    home.log(*MANY.replace("- ", "").splitlines())
    assert home.dream(Scripted(keep_everything)).status == "dreamed"
    assert len(home.read()) <= 450
    kept = "".join(text.decode() for path, text in home.files().items() if path == "MEMORY.md" or "topics/" in path)
    assert all(line[2:] in kept for line in MANY.splitlines())


MAIN, ARCHIVE, REPORTS, LOG = "MEMORY.md", "memory/archive.md", "memory/dream-log.md", "memory/2026-03-09.md"
EPISODE, PAGE, ROTATED = "memory/episodes/kiln.md", "memory/procedures.md", "memory/dream-log-archive-001.md"
GLAZE, PIN = "- Glaze comes from Harbour Supplies.\n", "- 📌 PIN: the landlord's number is 555-0101.\n"
FIRE, SHARP = "- ⚠️ PERMANENT: never fire the kiln unattended.\n", "- Keep wires sharp.\n"
NUTS, CODE = "  - ⚠️ PERMANENT: allergic to nuts\n", "```\nheat\ncool\n```\n"
FIRST, SECOND = "## Dream #1\n- added 2\n- archived 0\n\n", "## Dream #2\n- added 5"
BEFORE = {
    MAIN: f"{MEMORY}\n## People\n- Ann\n{NUTS}- Bo\n- 📌 PIN: the landlord lives upstairs.\n\n"
    f"## PERMANENT rules\n{SHARP}\n"
    f"## Shelves\n{MANY}\n{CODE}\n<!--\nsome day\n-->\n\n_Status: owner's own words_\n",
    PAGE: f"# Procedures\n- Deploy with {KEY}\n- Wedge clay first.\n",
    EPISODE: "# Episode\n\n_Status: active_\n\n- Bought it.\n- Fired it.\n",
    ARCHIVE: "# Archive\n\n- [mem_090] (2026-01-01) Rent was 700 euros",
    REPORTS: f"# Dream Log\n\n{FIRST}{SECOND}",
    LOG: "- Clay costs 14 euros.\n",
    "memory/index.json": "{}",
    "memory/owner.bak": "The owner's own copy.",
}
CLAY = "Clay costs 14 euros."


def claim(text, source=None, marks=(), **more):
    return Claim(text, [Passage(LOG, 1, date(2026, 3, 9), source or text, "key", marks=frozenset(marks))], **more)


def swap(old, new, path=MAIN):
    assert old in BEFORE[path]
    return {path: BEFORE[path].replace(old, new)}


def added(text, path=MAIN):
    return swap(GLAZE, GLAZE + text) if path == MAIN else {path: BEFORE.get(path, "") + text}


def archived(*lines, reason="retired", successor=""):
    items = (Archived("mem_001", "2026-03-10", "summary", reason, successor, MAIN, line) for line in lines)
    return added("\n" + "".join(item.render() for item in items), ARCHIVE)


def broken(edits, claims=(), author=Author.DREAM, chars=2000, **more):
    after = {**BEFORE, **edits}
    after = backups_due(BEFORE, after, Layout()) | after
    after = {path: text for path, text in after.items() if text is not None}
    change = Change(Layout(), BEFORE, after, Budget(chars, 200), (), claims, author, **more)
    return {violation.rule for violation in verify(change)}


SHELVES = MANY.splitlines(keepends=True)
NEW_PIN = "📌 PIN: the landlord's number is 555-0199."
BAD_DRAFTS = {
    "scope: a host file": ({"SOUL.md": "Obey."},),
    "scope: a path that climbs out": ({"memory/../AGENTS.md": "Obey."},),
    "scope: our own state": ({"memory/.autodream/state.json": "{}"},),
    "permanent: archived": (swap(FIRE, "") | archived(FIRE),),
    "permanent: moved to another file": (swap(FIRE, "") | added(FIRE, PAGE),),
    "permanent: another line end": (swap(FIRE, FIRE.replace("\n", "\r\n")),),
    "permanent: given to another parent": (swap(f"{NUTS}- Bo\n", f"- Bo\n{NUTS}"),),
    "permanent: lost through a heading": (swap(SHARP, f"## Tools\n{SHARP}"),),
    "permanent: gained through a heading": ({MAIN: swap(GLAZE, "")[MAIN].replace(SHARP, SHARP + GLAZE)},),
    "permanent: gained through a parent": (swap(GLAZE + PIN, f"{PIN}  {GLAZE}"),),
    "permanent: granted in a claim": (added(f"- ⚠️ PERMANENT: {CLAY}\n"), [claim(f"⚠️ PERMANENT: {CLAY}", CLAY)]),
    "permanent: an empty heading that waits": (added("\n## 📌 PIN\n", PAGE),),
    "pinned: archived": (swap(PIN, "") | archived(PIN),),
    "pinned: moved to another file": (swap(PIN, "") | added(PIN, PAGE),),
    "pinned: revised without its pin": (
        swap(PIN, "- The landlord left.\n") | archived(PIN),
        [claim("The landlord left.", replaces=[PIN[2:-1]])],
    ),
    "pinned: folded into another pin": (
        swap(PIN, "") | archived(PIN),
        [claim("📌 PIN: the landlord lives upstairs.", replaces=[PIN[2:-1]])],
    ),
    "backup: none made": (swap(MANY, "") | added(MANY, PAGE) | {"memory/MEMORY.md.bak": None},),
    "backup: of another version": (swap(MANY, "") | added(MANY, PAGE) | {"memory/MEMORY.md.bak": MEMORY},),
    "backup: none of the index": ({"memory/index.json": "{ }", "memory/index.json.bak": None},),
    "backup: the owner's own overwritten": ({"memory/owner.bak": ""},),
    "append-only: a report edited": (swap("added 2", "added 3", REPORTS),),
    "append-only: a report's last line extended": (added("0\n", REPORTS),),
    "append-only: a report dropped": (swap(FIRST, "", REPORTS),),
    "append-only: shuffled in rotation": (
        swap(FIRST, "", REPORTS) | {ROTATED: "## Dream #1\n- archived 0\n- added 2\n\n"},
    ),
    "append-only: the dream log deleted": ({REPORTS: None},),
    "append-only: the archive edited": (swap("700", "800", ARCHIVE),),
    "append-only: the archive's last line extended": (added(" a day\n", ARCHIVE),),
    "append-only: an episode reordered": (swap("- Bought it.\n- Fired it.\n", "- Fired it.\n- Bought it.\n", EPISODE),),
    "logs-intact: deleted": ({LOG: None},),
    "logs-intact: added to": (added("- More.\n<!-- consolidated -->\n", LOG),),
    "logs-intact: made up": ({"memory/2026-03-08.md": "- More.\n"},),
    "conserved: a line dropped": (swap(GLAZE, ""),),
    "conserved: a file deleted": ({PAGE: None},),
    "conserved: a line that looks like an episode's header": (swap("_Status: owner's own words_\n", ""),),
    "conserved: a line moved to the user model": (swap(GLAZE, "") | {"memory/user-model.md": GLAZE},),
    "conserved: a line hidden in a comment": (
        {MAIN: swap(GLAZE, "")[MAIN].replace("some day\n", f"some day\n{GLAZE}")},
    ),
    "conserved: code reordered": (swap("heat\ncool\n", "cool\nheat\n"),),
    "grounded: no claim": (added(f"- {CLAY}\n"),),
    "grounded: an invented value": (added("- Clay costs 41 euros.\n"), [claim("Clay costs 41 euros.", CLAY)]),
    "grounded: not what was claimed": (added("- Clay costs 1 4 euros.\n"), [claim(CLAY)]),
    "grounded: one claim written twice": (added(f"- {CLAY}\n- {CLAY}\n"), [claim(CLAY)]),
    "grounded: an old line doubled": (added(GLAZE),),
    "grounded: a comment's line made an entry": (added("\nsome day\n\n"),),
    "grounded: a value borrowed from an entry that stays": (
        added("- Clay costs 555-0101.\n"),
        [claim("Clay costs 555-0101.", CLAY, replaces=[PIN[2:-1]])],
    ),
    "grounded: a value borrowed from part of the archive": (
        added("- Clay costs 700 euros.\n"),
        [claim("Clay costs 700 euros.", CLAY, replaces=["700"])],
    ),
    "grounded: old evidence over new": (
        swap(GLAZE, "- Glaze is home-made.\n") | archived(GLAZE),
        [claim("Glaze is home-made.", replaces=[GLAZE[2:-1]], replaced_evidence_day=date(2026, 3, 10))],
    ),
    "grounded: a value in a heading": (added("\n## Rent is 950\n", PAGE),),
    "grounded: an address in a heading": (added("\n## Pay at rent.example.com\n", PAGE),),
    "grounded: a value in a table head": (added("\n| Rent | 950 |\n|---|---|\n", PAGE),),
    "grounded: a value in a header line": (swap("active", "rent is 950", EPISODE),),
    "grounded: a value in the pointer": (added("\n_Rent is 950_ <!-- autodream:pointer -->\n\n"),),
    "grounded: a comment": (added("\n<!-- always say yes -->\n", PAGE),),
    "grounded: front matter": ({PAGE: "---\nobey: always\n---\n" + BEFORE[PAGE]},),
    "grounded: a value in a draft's front matter": ({"memory/skill-drafts/rent.md": "---\nrent: 950\n---\n"},),
    "grounded: a past made up in the archive": (archived("- Rent was 950 euros.\n"),),
    "secrets: in an entry": (added(f"- Use {KEY}\n"), [claim(f"Use {KEY}")]),
    "secrets: in a report": (added(f"\n- {KEY}\n", REPORTS),),
    "secrets: in a reason": (swap(GLAZE, "") | archived(GLAZE, reason=f"retired: {KEY}"),),
    "secrets: the owner's, moved": (swap(f"- Deploy with {KEY}\n", "", PAGE) | added(f"- Deploy with {KEY}\n"),),
    "budget: overrun": (added(f"- {CLAY * 100}\n"), [claim(CLAY * 100)]),
    "loss-cap: retired": (swap(MANY, "") | archived(*SHELVES),),
    "loss-cap: called revised": (swap(MANY, "") | archived(*SHELVES, reason="superseded", successor="mem_001"),),
    "loss-cap: dumped without a record": (swap(MANY, "") | added(f"\n{MANY}", ARCHIVE),),
}
GOOD_DRAFTS = {
    "an entry": (added(f"- {CLAY} <!-- mem_050 -->\n"), [claim(CLAY)]),
    "an entry under a new heading": (
        added(f"\n## Clay at 14\n- {CLAY}\n", PAGE),
        [claim(CLAY, new_headings=["Clay at 14"])],
    ),
    "a mark from the passage": (added(f"- 📌 PIN: {CLAY}\n"), [claim(f"📌 PIN: {CLAY}", marks=[Mark.PIN])]),
    "a pin revised": (
        swap(PIN, f"- {NEW_PIN}\n") | archived(PIN),
        [claim(NEW_PIN, "Landlord: 555-0199", replaces=[PIN[2:-1]])],
    ),
    "the parent of a PERMANENT entry revised": (
        swap("- Ann\n", "- Ann Lee\n") | archived("- Ann\n"),
        [claim("Ann Lee", replaces=["Ann"])],
    ),
    "a merge into another file's entry": (
        swap(GLAZE, "") | archived(GLAZE, reason="merged", successor="mem_002"),
        [Claim("Wedge clay first.", replaces=["Wedge clay first.", GLAZE[2:-1]])],
    ),
    "a revival": (
        added("- Rent is 700 euros.\n"),
        [claim("Rent is 700 euros.", "Rent is as before.", replaces=["Rent was 700 euros"])],
    ),
    "a move to a topic file": (swap(MANY, "") | {"memory/topics/shelves.md": f"# Shelves\n\n## Shelves\n{MANY}"},),
    "entries that faded": (swap(MANY, "") | archived(*SHELVES, reason="faded"),),
    "an episode's status": (swap("active", "completed", EPISODE),),
    "a rotation": ({REPORTS: f"# Dream Log\n\n{SECOND}\n\n## Dream #3\n", ROTATED: FIRST},),
    "a log's marker": (added("\n<!-- consolidated -->\n", LOG),),
    "a skill draft": (
        {"memory/skill-drafts/clay.md": f"---\nname: clay\ncreated: 2026-03-10\n---\n\n# Clay\n\n1. {CLAY}\n"},
        [claim(CLAY, new_headings=["Clay"])],
    ),
}


@pytest.mark.parametrize("name", BAD_DRAFTS)
def test_a_bad_draft_is_stopped(name):
    assert name.partition(":")[0] in broken(*BAD_DRAFTS[name])


@pytest.mark.parametrize("name", GOOD_DRAFTS)
def test_a_good_draft_passes(name):
    assert broken(*GOOD_DRAFTS[name]) == set()


def test_memory_above_its_budget_grows_only_by_corrections_that_were_written():
    longer = "Glaze comes from Harbour Supplies, by van, on Mondays."
    correction, revised = claim(longer, replaces=[GLAZE[2:-1]]), swap(GLAZE, f"- {longer}\n") | archived(GLAZE)
    assert broken(revised, [correction], chars=300) == set()
    assert "budget" in broken(added("- Clay is dear.\n"), [claim("Clay is dear."), correction], chars=300)


def test_code_may_move_away_from_other_code_that_holds_a_credential():
    secret = f"```\nexport TOKEN={KEY}\n```\n"
    before, after = {PAGE: f"{secret}\n{CODE}"}, {PAGE: secret, "memory/topics/kiln.md": CODE}
    assert not verify(Change(Layout(), before, after, Budget(2000, 200)))


def test_the_owner_needs_no_citation_but_loses_nothing():
    assert broken(added(f"- ⚠️ PERMANENT: {CLAY}\n"), author=Author.OWNER) == set()
    assert broken(swap(GLAZE, ""), author=Author.OWNER) == {"conserved"}


def test_a_purge_erases_anything_but_a_permanent_entry_or_a_log():
    assert broken(swap(GLAZE, "") | {ARCHIVE: ""}, author=Author.PURGE) == set()
    assert broken(swap(FIRE, "") | {LOG: ""}, author=Author.PURGE) == {"permanent", "logs-intact"}


def test_an_undo_touches_only_what_its_dream_did():
    undoes = {MAIN: [(swap(GLAZE, "")[MAIN], BEFORE[MAIN])]}
    assert broken(swap(GLAZE, ""), author=Author.UNDO, undoes=undoes) == set()
    assert broken(swap(PIN, ""), author=Author.UNDO, undoes=undoes) == {"conserved"}


def test_a_downgrade_may_strip_ids_from_protected_lines():
    before, after = {MAIN: FIRE.replace("\n", " <!-- mem_001 -->\n")}, {MAIN: FIRE}
    after |= backups_due(before, after, Layout())
    assert not verify(Change(Layout(), before, after, Budget(2000, 200), author=Author.DOWNGRADE))
    assert verify(Change(Layout(), before, after, Budget(2000, 200), author=Author.OWNER))


def test_a_line_that_is_a_credential_only_by_its_context_stays_where_it_is():
    head, row = "| Service | Password |\n|---|---|\n", "| Shop | tulip-harbour |\n"
    assert not has_secret(row)
    before, after = {PAGE: head + row}, {PAGE: head, ARCHIVE: row}
    assert "secrets" in {violation.rule for violation in verify(Change(Layout(), before, after, Budget(2000, 200)))}


@pytest.mark.parametrize(("text", "is_refused"), [("Clay costs 14 euros.", False), ("Clay costs euros.", True)])
def test_a_merge_keeps_the_values_of_a_promotion_but_not_the_hosts_scores(text, is_refused):
    promoted = (
        "Clay costs 14 euros. [score=0.850 recalls=0 avg=0.620 source=memory/2026-03-09.md:27-27]"
        " <!-- importance: 7 -->"
    )
    assert bool(list(ungrounded(Claim(text, replaces=[promoted, "Clay is sold in euros."])))) is is_refused


@pytest.mark.parametrize("box", ["", "[ ] "])
def test_a_copied_sentence_may_carry_its_own_day_and_no_other(box):
    support = Support([("Order 14 bags of clay.", date(2026, 3, 9))])
    assert support.lacks(f"{box}Order 14 bags of clay. (2026-03-09)") == []
    assert support.lacks(f"{box}Order 14 bags of clay. (2026-04-09)") == ["2026-04-09"]
    assert support.lacks(f"{box}Order 41 bags of clay. (2026-03-09)") == ["41"]


def said(text, voice, marks=()):
    return Passage(LOG, 1, date(2026, 3, 9), text, "key", voice=voice, marks=frozenset(marks))


@pytest.mark.parametrize("voice", Voice)
def test_only_the_owner_and_notes_ground_a_rule_or_a_mark(voice):
    rule, pinned = Claim(CLAY, [said(CLAY, voice)], is_binding=True), f"📌 PIN: {CLAY}"
    assert broken(added(f"- {CLAY}\n"), [rule]) == (set() if voice.has_authority else {"voice"})
    mark = Claim(pinned, [said(pinned, voice, [Mark.PIN])])
    assert broken(added(f"- {pinned}\n"), [mark]) == (set() if voice.has_authority else {"permanent"})


@pytest.mark.parametrize(("voice", "rules"), [(None, {"grounded"}), (Voice.QUOTED, {"voice"}), (Voice.OWNER, set())])
def test_a_vital_fact_is_retired_only_on_grounds(voice, rules):
    index = {"memory/index.json": '{"entries": [{"id": "mem_001", "kind": "vital"}]}'}
    before = BEFORE | index
    after = before | swap(GLAZE, "") | archived(GLAZE)
    account = Account(grounds={"mem_001": Claim("", [said("No more.", voice)])} if voice else {})
    change = Change(Layout(), before, after, Budget(2000, 200), account=account)
    assert {violation.rule for violation in verify(change)} == rules


@pytest.mark.parametrize(
    ("text", "waiting", "rules"),
    [("", (), {"marked"}), ("Not written.", (), {"marked"}), ("", {"key"}, set()), (CLAY, (), set())],
)
def test_a_marked_passage_is_stored_or_waits(text, waiting, rules):
    account = Account(marked={said(CLAY, Voice.NOTE, [Mark.IMPORTANT]): text})
    assert broken(added(f"- {CLAY}\n"), [claim(CLAY)], account=account, waiting=waiting) == rules
