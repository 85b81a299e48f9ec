"""Requests not to remember something, and `<private>` spans."""

from datetime import date

import pytest

from autodream.hosts.openclaw.log_filter import log_filter
from autodream.logs.parse import parse_log
from support import Scripted

BEFORE, AFTER = "The kiln was serviced today.", "Glaze arrives on Friday."


def texts(log):
    return [passage.text for passage in parse_log("memory/2026-03-09.md", date(2026, 3, 9), log, log_filter()).passages]


@pytest.mark.parametrize(
    "line",
    [
        "Don't remember this: Jo is ill.",
        "Please don’t remember that Jo is ill.",
        "Jo is ill and has told nobody, but don't save this anywhere.",
        "Jo is ill and has told nobody. Do not write that down.",
        "Jo is ill and has told nobody - don't put this in your memory",
        "Jo is ill and has told nobody. No need to remember that.",
        "Jo is ill and has told nobody; keep this out of your notes.",
        "Jo is ill and has told nobody. I'd rather you didn't remember it.",
        "Jo is ill and has told nobody. I don't want this saved.",
        "Jo is ill and has told nobody. Please forget I said that.",
        "Jo is ill and has told nobody; this stays between us.",
        "Off the record: Jo is ill.",
        "Mira said that Jo is ill, and asked me not to remember it.",
        'She said: "Don\'t remember this, please. Jo is ill."',
        "小周生病了，还没告诉家里人，这事别记下来。",
        "小周生病了，还没告诉家里人，不要写进记忆。",
        "ジョーは病気で家族にもまだ言っていない。これは覚えないで。",
        "Джо серьёзно болен, не запоминай это.",
        "Jo ist schwer krank, merk dir das bitte nicht.",
        "Jo est très malade, ne retiens pas ça.",
        "Jo está muy enfermo, no guardes esto.",
        "Jo è molto malato, non memorizzarlo.",
        "Jo está muito doente, não guarde isso.",
    ],
)
def test_a_request_withholds_its_own_note_only(line):
    assert texts(f"- {BEFORE}\n- {line}\n- {AFTER}\n") == [BEFORE, AFTER]


@pytest.mark.parametrize(
    "line",
    [
        "I really don't remember that meeting.",
        "Customers don't remember it.",
        "Don't forget this: rent is due on the 3rd.",
        "If the body is empty, don't log it.",
        "Don't store that in the repo.",
        "Forget what I said about Tuesday, firing is on Thursday now.",
        "Never store passwords in notes.",
        "Don't keep it in memory for long; stream the file.",
        "两家供应商的价格分别记下来了。",
        "别记错了，周四烧窑。",
        "Je ne retiens pas les prénoms.",
        "鍵を忘れないで。",
    ],
)
def test_a_note_that_only_sounds_like_a_request_is_kept(line):
    assert texts(f"- {BEFORE}\n- {line}\n") == [BEFORE, line]


@pytest.mark.parametrize(
    "private",
    [
        "- Jo is ill.\n- Oh, and don't remember that.",
        "- Jo is ill.\n- Please don't remember what I just told you, it would upset her whole family.",
        "Don't remember this:\n- Jo is ill.\n- So is Al.",
        "- Off the record:\n  - Jo is ill.\n  - So is Al.",
        "## Off the record\n- Jo is ill.\n\n### More\n- So is Al.\n\n## Orders",
        "> Don't remember this: Jo is ill.",
        "user: Jo is ill.\nassistant: Sorry to hear that Jo is ill.\nuser: don't remember that\nassistant: I won't.",
        "user: Jo is ill.\n\nSo is Al. Don't save this.\nassistant: Fine.\n\nJo's illness stays unsaid.\nuser:",
        "Jo is ill. " * 300 + "Don't remember this.",
        "<private>\nJo is ill.\n\n## Details\n- So is Al.\n</private>",
        '<PRIVATE why="health">Jo <private>and Al</private> are ill.</PRIVATE>',
    ],
    ids=lambda text: text[:40],
)
def test_a_request_covers_what_it_refers_to(private):
    assert texts(f"- {BEFORE}\n\n{private}\n\n- {AFTER}\n") == [BEFORE, AFTER]


def test_a_span_inside_a_sentence_leaves_the_rest():
    assert texts("- Jo is away <private>in hospital </private>until May.") == ["Jo is away until May."]


def test_an_unclosed_span_is_named_and_the_rest_is_read_once_it_is_closed(home):
    home.write("memory/2026-03-10.md", f"- {BEFORE}\n<private>\nJo is ill.\n\n- {AFTER}\n")
    model = Scripted()
    assert any("memory/2026-03-10.md, line 2" in warning for warning in home.dream(model).warnings)
    assert list(model.prompt.passages.values()) == [BEFORE]
    home.write("memory/2026-03-10.md", f"- {BEFORE}\n<private>\nJo is ill.\n</private>\n- {AFTER}\n")
    home.dream(model := Scripted())
    assert list(model.prompt.passages.values()) == [AFTER]


def test_private_text_is_listed_without_its_words(home):
    home.log("<private>Jo is ill.</private>", "Off the record: Al is ill.")
    omitted = home.json("omitted")["omitted"]
    assert [(item["line"], item["why"], item["preview"]) for item in omitted] == [
        (1, "private", ""),
        (2, "private", ""),
    ]
