"""Each passage is read exactly once, in batches that fit, whatever happens to its log."""

import os
import shutil
import signal

import pytest

from autodream.models.tokens import estimate_tokens
from autodream.reports.outcome import Status
from autodream.store import backlog
from autodream.store.log_files import LARGEST_LOG
from host_output import HEARTBEAT, light_sleep
from support import FINISH, Prompt, Scripted, keep_everything, remember, revise

LOG = "memory/2026-03-09.md"
NOTES = ["The kiln was serviced.", "Glaze arrives on Friday.", "Jo takes the Saturday class."]
NEW = "The rent went up."
MARKER = "<!-- consolidated -->\n"


def bullets(*notes):
    return "".join(f"- {note}\n" for note in notes)


def shown(model):
    return [text for request in model.requests for text in Prompt(request.prompt).passages.values()]


def read(home, **options):
    """The passages that one dream shows its model."""
    run = home.dream(model := Scripted(), **options)
    assert run.status is not Status.FAILED, run.failure
    return shown(model)


@pytest.fixture
def dreamed(home):
    home.log(*NOTES)
    assert read(home) == NOTES
    return home


def test_logs_are_found_under_all_their_names_and_read_oldest_first(home):
    logs = [
        "2025-03-09.md",
        "archive/2026/2026-03-01.md",
        "2026-03-02.md",
        "2026-03-02-0930.md",
        "2026-03-02-0930-2.md",
        "sessions/2026-03-03-kiln-call.md",
        "2026-03-04 窑.md",
        "2026-03-11.md",
    ]
    others = ["dreaming/light", "topics", "episodes", "backups", "pre-import-backup-1", ".dreams"]
    for name in [*logs, *(f"{folder}/2026-03-05.md" for folder in others)]:
        home.write(f"memory/{name}", bullets(f"Written in {name}"))
    assert read(home) == [f"Written in {name}" for name in logs]
    assert read(home, today="2026-03-12") == []


@pytest.mark.parametrize(
    "edited",
    [
        bullets(NOTES[0], NEW, *NOTES[1:]) + MARKER,
        bullets(*NOTES) + MARKER + bullets(NEW),
        bullets(NEW, *reversed(NOTES)),
        bullets(NOTES[0]) + "\n## Afternoon\n" + bullets(*NOTES[1:], NEW),
        (bullets(*NOTES, NEW) + light_sleep()).replace("\n", "  \r\n"),
    ],
    ids=["in the middle", "after the marker", "reordered", "under a new heading", "saved by another editor"],
)
@pytest.mark.parametrize("path", [LOG, "memory/archive/2025-03-09-kiln.md"], ids=["in place", "and moved"])
def test_only_what_is_new_in_an_edited_log_is_read(dreamed, edited, path):
    (dreamed.root / LOG).unlink()
    dreamed.write(path, edited)
    assert read(dreamed) == [NEW]
    assert read(dreamed) == []


def test_an_edit_that_keeps_the_size_and_time_is_seen(dreamed):
    before = (dreamed.root / LOG).stat()
    dreamed.write(LOG, dreamed.read(LOG).replace("Friday", "Monday"))
    os.utime(dreamed.root / LOG, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read(dreamed) == ["Glaze arrives on Monday."]


@pytest.mark.parametrize("copy", ["memory/archive/2026-03-09.md", "memory/2026-03-10.md"])
def test_a_copy_does_not_bring_back_what_was_overtaken(home, copy):
    home.configure(markLogs=False)
    home.log(*NOTES)
    home.dream(Scripted(keep_everything))
    home.log("Glaze arrives on Monday.", day="2026-03-10-call")
    home.dream(Scripted(lambda prompt: [revise(prompt.id("on Friday"), "Glaze arrives on Monday."), FINISH]))
    home.write(copy, home.read(LOG))
    assert read(home) == []
    home.log(NOTES[1], day="2026-03-12")
    assert read(home, today="2026-03-13") == [NOTES[1]]


def test_a_short_line_is_read_again_under_another_heading(home):
    home.write(LOG, "## Acme\n- Paid\n- Paid\n## Globex\n- Paid\n")
    assert read(home) == ["Paid", "Paid"]
    home.append(LOG, "## Initech\n- Paid\n")
    assert read(home) == ["Paid"]


def test_a_repeated_block_is_shown_once_with_its_days(home):
    for day in ("2026-03-07", "2026-03-08", "2026-03-09"):
        home.write(f"memory/{day}.md", f"# {day}\n" + bullets(NEW) * 200)
    [passage] = read(home)
    assert passage.startswith(NEW)
    assert "2026-03-09" in passage


def test_another_tools_marker_counts_for_what_is_above_it_even_after_an_undo(home):
    home.write(LOG, bullets(*NOTES) + MARKER + bullets(NEW))
    assert read(home) == [NEW]
    home.json("undo")
    assert read(home) == [NEW]
    assert read(home, rescan=True) == [*NOTES, NEW]


def test_a_marker_added_to_a_known_log_hides_nothing(dreamed):
    dreamed.append(LOG, bullets(NEW) + MARKER)
    assert read(dreamed) == [NEW]


def test_undo_makes_passages_unread_wherever_they_have_gone(dreamed):
    (dreamed.root / LOG).rename(dreamed.root / "memory/2026-03-09-kiln.md")
    dreamed.log(*NOTES, day="2026-03-10")
    assert read(dreamed) == []
    dreamed.json("undo")
    assert [text[:22] for text in read(dreamed)] == [note[:22] for note in NOTES]


def test_undoing_a_rescan_leaves_unread_only_what_it_read_first(dreamed):
    dreamed.log(NEW)
    assert read(dreamed, rescan=True) == [*NOTES, NEW]
    dreamed.json("undo")
    assert read(dreamed) == [NEW]


def test_a_log_gets_one_marker_in_its_own_line_ends(home):
    home.write(LOG, "\ufeff- One\r\n<private>\r\n- Two")
    read(home)
    (home.root / "memory/.autodream/cache.json").unlink()
    read(home)
    assert home.read(LOG) == "\ufeff- One\r\n<private>\r\n- Two\r\n<!-- consolidated -->\r\n"


def test_only_the_real_lines_among_host_output_reach_the_model(home):
    noise = light_sleep(70) + HEARTBEAT * 4
    assert len(noise) * 3 > 30_000
    home.write(LOG, f"{noise}\n## Orders\n- {NOTES[1]}\n\n{noise}\n- {NEW}\n\n{noise}")
    run = home.dream(model := Scripted())
    assert shown(model) == [NOTES[1], NEW]
    assert not any(word in model.prompt for word in ("mugs", "HEARTBEAT", "Sleep", "confidence"))
    omitted = home.json("omitted")["omitted"]
    assert {item["why"] for item in omitted} == {"host output", "heartbeat"}
    assert sum(item["size"] for item in omitted) == sum(item.size for item in run.backlog.omitted) > 30_000


def write_backlog(home, logs=12, heading="Day"):
    notes = [
        f"Order {number} for the harbour shop was packed and sent by the evening van." for number in range(logs * 5)
    ]
    for number in range(logs):
        text = "".join(f"## {heading} {note[:9]}\n- {note}\n" for note in notes[number * 5 : number * 5 + 5])
        home.write(f"memory/2026-02-{number + 1:02}.md", text)
    return notes


def test_batches_fit_the_context_and_later_ones_see_what_earlier_ones_learned(home):
    home.append("MEMORY.md", "".join(f"\n## Customer {n}\n- Customer {n} buys bowls.\n" for n in range(500)))
    home.configure(maxChars=100_000, maxLines=5000)
    notes = write_backlog(home, logs=6, heading="A long account of the packing table and who stood at it, " * 3)
    model = Scripted([remember(notes[0]), FINISH], context_tokens=8000)
    assert home.dream(model).status is Status.DREAMED
    assert shown(model) == notes
    assert len(model.requests) > 1
    assert all(estimate_tokens(request.as_text()) <= 8000 * 0.8 for request in model.requests)
    assert notes[0] in Prompt(model.requests[1].prompt).entries.values()


def interrupt(prompt):
    signal.raise_signal(signal.SIGINT)
    return ""


@pytest.fixture
def hears_ctrl_c():
    """A process started in the background inherits a deaf ear."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize("stop", ["maxCost", "maxTokens", "Ctrl-C"])
def test_a_stopped_backlog_resumes_where_it_stopped(home, stop, hears_ctrl_c):
    notes = write_backlog(home)
    probe = Scripted(context_tokens=6000)
    home.dream(probe, dry_run=True)
    one_request = estimate_tokens(probe.requests[0].as_text())
    limits = {
        "maxTokens": {"maxTokens": one_request + 50},
        "maxCost": {"maxCost": (one_request + 50) / 1e6, "pricePerMillion": {"input": 1, "output": 0}},
    }
    home.configure(**limits.get(stop, {}))
    first = Scripted(keep_everything, interrupt, context_tokens=6000)
    run = home.dream(first)
    assert run.logs_pending > 0
    assert run.status is Status.PARTIAL or (stop == "Ctrl-C" and run.status is Status.FAILED)
    home.configure()
    assert list(first.prompt.passages.values()) + read(home) == notes
    assert home.read().count(notes[0]) == 1


def test_an_estimate_is_near_what_is_sent_and_writes_nothing(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "unused")
    write_backlog(home)
    home.configure(contextTokens=8000, pricePerMillion={"input": 1, "output": 0}, maxChars=1000)
    before = home.files()
    estimate = home.json("estimate")
    assert home.files() == before
    home.dream(model := Scripted(lambda p: keep_everything(p)[::-4][::-1], repeat=True, context_tokens=8000))
    requests = model.requests + model.reviews
    sent = sum(estimate_tokens(request.as_text()) for request in requests)
    assert (estimate["logs"], estimate["requests"]) == (12, len(requests))
    assert estimate["inputTokens"] == pytest.approx(sent, rel=0.25)
    assert estimate["cost"] == pytest.approx(estimate["inputTokens"] / 1e6, rel=0.01)


def oversized(path):
    with path.open("wb") as file:
        file.truncate(LARGEST_LOG + 1)


def linked_outside(path):
    (path.parents[2] / "outside.md").write_text("- Not the agent's.\n")
    path.symlink_to(path.parents[2] / "outside.md")


@pytest.mark.parametrize(
    "spoil",
    [
        oversized,
        linked_outside,
        lambda path: path.symlink_to(path.parent / "2026-01-01.md"),
        lambda path: path.write_bytes(bullets(NEW).encode("utf-16")),
        lambda path: path.write_bytes(bullets(NEW).encode("utf-16-le")),
    ],
    ids=["oversized", "a link out", "a broken link", "utf-16", "utf-16 with no mark"],
)
def test_a_log_that_cannot_be_read_is_named_and_the_rest_goes_on(home, spoil):
    home.log(*NOTES)
    spoil(bad := home.root / "memory/2026-03-08.md")
    run = home.dream(model := Scripted())
    assert (run.status, run.logs_pending, shown(model)) == (Status.DREAMED, 1, NOTES)
    assert any(bad.name in warning for warning in run.warnings)
    bad.unlink()
    home.log(NEW, day="2026-03-08")
    assert read(home) == [NEW]


def test_a_passage_that_does_not_decode_is_named_and_read_once_mended(home):
    home.write(LOG, bullets(NOTES[0]).encode() + bullets("周四烧窑").encode("gbk") + bullets(NEW).encode())
    run = home.dream(model := Scripted())
    assert shown(model) == [NOTES[0], NEW]
    assert any(f"{LOG}, line 2" in warning for warning in run.warnings)
    home.write(LOG, bullets(NOTES[0], "周四烧窑", NEW))
    assert read(home) == ["周四烧窑"]


def test_too_many_logs_are_refused_before_any_is_opened(home, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_LOGS", 2)
    write_backlog(home, logs=3)
    assert home.json("run", exit_code=1)["status"] == "failed"


def test_a_link_to_another_log_is_read_once_and_a_linked_folder_is_named(home, tmp_path):
    home.log(*NOTES)
    (home.root / "memory/2026-03-09-link.md").symlink_to(home.root / LOG)
    shutil.copytree(home.root / "memory", tmp_path / "elsewhere")
    (home.root / "memory/old").symlink_to(tmp_path / "elsewhere")
    run = home.dream(model := Scripted())
    assert shown(model) == NOTES
    assert any("memory/old" in warning for warning in run.warnings)
    assert home.read(LOG).count(MARKER) == 1
