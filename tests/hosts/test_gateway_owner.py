"""The owner in a real gateway: changing memory from the chat, and what the host's search then finds."""

import json

import pytest

from support import FINISH, MEMORY, Scripted, keep_everything, revise

pytestmark = pytest.mark.host

CHANGED = {
    "swimming lesson": ("Ida's swimming lesson is on {}.", "Tuesdays", "Thursdays"),
    "day rate": ("The day rate for workshops is £{}.", "640", "700"),
    "accountant": ("The accountant is {}.", "Priya Nair", "Tom Osei"),
    "shop server port": ("The shop server listens on port {}.", "5000", "8443"),
    "studio rent": ("The studio rent is {} euros a month.", "900", "950"),
    "courier": ("The courier for fragile parcels is {}.", "Swiftbox", "Parcelo"),
    "market stall": ("The market stall is number {}.", "14", "22"),
    "van parked": ("The van is parked in {}.", "Mill Lane", "Quay Street"),
    "newsletter": ("The newsletter goes out on the {} of each month.", "1st", "15th"),
    "thyroid dose": ("Mira's thyroid dose is {} mcg.", "50", "75"),
}


@pytest.fixture(scope="module")
def home(gateway):
    """The agent has written MEMORY.md itself, so the host keeps a record that a direct write would spoil."""
    gateway.workspace.write("MEMORY.md", MEMORY)
    gateway.autodream("install", "--model=offline")
    gateway.workspace.log(*(text.format(old) for text, old, _ in CHANGED.values()), day="2026-03-01")
    gateway.workspace.dream(Scripted(keep_everything), "2026-03-02")
    for day, (text, old, new) in enumerate(CHANGED.values(), 2):
        gateway.workspace.log(f"Changed: {text.format(new)}", day=f"2026-03-{day:02}")
        entry_id = gateway.workspace.record(text.format(old))["id"]
        gateway.workspace.dream(Scripted([revise(entry_id, text.format(new)), FINISH]), f"2026-03-{day + 1:02}")
    gateway.use_tool("write", path="MEMORY.md", content=f"{gateway.workspace.read()}- Sweep the yard\n")
    return gateway.workspace


def test_the_current_value_ranks_first_and_no_old_one_reads_as_current(gateway, home):
    first = []
    for query, (text, old, new) in CHANGED.items():
        hits = [hit for hit in gateway.openclaw("memory", "search", query)["results"] if "2026-" not in hit["path"]]
        first += [query] if hits[0]["path"] == "MEMORY.md" and text.format(new) in hits[0]["snippet"] else []
        for lines in (hit["snippet"].lower().splitlines() for hit in hits):
            for place in (place for place, line in enumerate(lines) if text.format(old).lower() in line):
                beside = " ".join(lines[max(0, place - 5) : place + 3])
                assert "not current" in beside or "outdated" in lines[place]
    assert len(first) >= 9


def is_loaded_after_an_edit(gateway, words):
    gateway.use_tool("write", path="MEMORY.md", content=f"{gateway.workspace.read()}- Oil the hinges\n")
    return words in gateway.next_prompt()


def test_remember_and_correct_from_the_chat(gateway, home):
    said = "Ola's class is at 17:00; never `touch x` or $(touch y)"
    assert "Remembered as" in gateway.say(f"remember that {said}")
    assert "17:00" in gateway.say(f"{home.record('Ola')['id']}: that's wrong, it's 17:30")
    assert is_loaded_after_an_edit(gateway, said.replace("17:00", "17:30"))
    assert not {"x", "y"} & home.files().keys()


def test_approve_from_the_chat(gateway, home):
    home.configure(approval="always")
    home.log("Clay comes from Barro.", "Cones come from Orton.", "Kiln wash is out.", day="2026-03-20")
    gateway.autodream("run", "--model=openclaw")
    assert "Approved 2." in gateway.say("approve the first two")
    assert [item["number"] for item in json.loads(gateway.autodream("pending", "--json"))["pending"]] == [3]
    assert is_loaded_after_an_edit(gateway, "Cones come from Orton.")


def test_what_is_forgotten_is_not_found(gateway, home):
    gateway.autodream("forget", "thyroid")
    gateway.run("openclaw", "memory", "index", "--force")
    hits = gateway.openclaw("memory", "search", "thyroid")["results"]
    assert all("2026-" in hit["path"] or "dream-log" in hit["path"] for hit in hits)
