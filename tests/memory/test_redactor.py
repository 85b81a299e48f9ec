"""A credential that is named in one place and repeated bare in another."""

import re
from datetime import date

import pytest

from autodream.hosts.openclaw.log_filter import log_filter
from autodream.logs.parse import parse_log
from autodream.memory.redactor import Redactor, credentials_in
from autodream.text.masking import mask
from host_output import ENVELOPES
from support import FINISH, Scripted, remember, revise, rules_of

VALUE = "Xk29fLq8zzP"
PAGE = f"# Notes\n\n## Studio\n- DB password: {VALUE}\n"


def read(text, page=PAGE):
    log = parse_log("memory/2026-03-09.md", date(2026, 3, 9), text, log_filter())
    redactor = Redactor({"MEMORY.md": page})
    redactor.learn(log.file, log.credentials)
    for passage in log.passages:
        passage.text, passage.heading, passage.parent = map(
            redactor.known, (passage.text, passage.heading, passage.parent)
        )
    return log.passages


@pytest.mark.parametrize("value", [VALUE, "Tr0ub4dor&3", "blue-horse-lamp-42", "48291736", "größe#77Öl"])
def test_a_value_from_memory_is_hidden_in_text_heading_and_parent(value):
    child = read(f"## On {value}\n- Try `{value}`.\n  - 输入{value}就行", f"- DB password: {value}\n")[1]
    assert (child.heading, child.parent, child.text) == ("On [secret]", "Try `[secret]`.", "输入[secret]就行")


def test_a_value_that_the_log_itself_names_is_hidden():
    assert read(f"- Try {VALUE} first.\n- The password is {VALUE}", page="")[0].text == "Try [secret] first."


def test_a_value_that_was_cut_short_is_hidden():
    child = read(f"- {'ab ' * 63}x={VALUE} and so on\n  - it worked")[1]
    assert VALUE[:4] not in child.parent


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("postgres://app:postgres@db/shop", "We moved to postgres."),
        ("Door PIN: 2026", "The lease ends in 2026."),
        ("Safe password: 482917", "Order 14829170 has shipped."),
    ],
)
def test_ordinary_words_and_longer_values_stay(page, line):
    assert read(line, page)[0].text == line


def test_keys_do_not_depend_on_what_memory_holds():
    line = f"- Try {VALUE} when it asks."
    assert read(line)[0].key == read(line, page="")[0].key


def test_search_hides_it(home):
    home.write("MEMORY.md", PAGE)
    home.log(f"Try {VALUE} when it asks.")
    assert "Try [secret] when it asks." in home.cli("search", "asks").stdout


def test_commands_hide_a_value_that_only_a_past_log_names(home):
    home.append("MEMORY.md", f"- ⚠️ PERMANENT: try {VALUE} when it asks.\n- Or else {VALUE} twice.\n")
    home.log(f"The DB password is {VALUE}")
    home.dream(Scripted())
    home.write("MEMORY.md", home.read().replace(f"- ⚠️ PERMANENT: try {VALUE} when it asks.\n", ""))
    told = [
        home.cli(*words).output for words in (["verify"], ["status"], ["restore", "mem_006"], ["undo", "--dry-run"])
    ]
    assert all("[secret]" in text and VALUE not in text for text in told), told


def test_neither_the_model_nor_anything_we_write_gets_it(home):
    home.write("MEMORY.md", PAGE)
    home.log(f"The database is slow, so try {VALUE} twice.")
    model = Scripted([remember("The database is slow."), FINISH])
    home.dream(model)
    shown = "The database is slow, so try [secret] twice."
    assert model.prompt.passages == {"p1": shown}
    assert shown in home.cli("why", "slow").stdout
    home.json("dashboard")
    assert shown in home.read("memory/dashboard.html")
    exchanges = [path.read_text("utf-8") for path in home.root.glob("memory/.autodream/exchanges/*")]
    assert exchanges and VALUE not in "".join(exchanges)


def test_the_read_tool_masks_a_known_value_too(home):
    home.append("MEMORY.md", f"- DB password: {VALUE}\n")
    home.log(f"Try {VALUE} when it asks.")
    home.dream(model := Scripted([("read", {"path": "memory/2026-03-09.md"})]))
    assert model.answers == ["Try [secret] when it asks."]


@pytest.mark.parametrize("value", [VALUE, "butterfly", "4821"])
def test_a_value_repeated_bare_in_memory_leaves_by_no_way(home, value):
    home.append(
        "MEMORY.md", f"- The wifi password is {value}\n\n## Guests type {value}\n- Guests type {value} at the door\n"
    )
    home.log("The door sticks.")
    looks = [("search", {"query": "guests"}), ("read", {"path": "MEMORY.md"})]
    model = Scripted(
        looks, lambda p: [revise(p.id("at the door"), "The door sticks."), remember("The door sticks."), FINISH]
    )
    run = home.dream(model, mode="full")
    assert rules_of(run) == {"secrets"}
    told = [
        home.cli(*words).stdout
        for words in (["dashboard"], ["search", "guests"], ["why", "at the door"], ["history", "--json"])
    ]
    told += [home.cli("run", "--today", f"2026-03-{day}").stdout for day in range(11, 20)]
    ours = [path for path in home.root.glob("memory/**/*") if path.is_file() and path.suffix not in (".bak", ".gz")]
    seen = [*told, *(request.as_text() for request in model.requests), *(path.read_text("utf-8") for path in ours)]
    assert "Guests type [secret] at the door" in model.prompt
    assert not re.search(rf"(?i)\b{value}\b", "\n".join(seen))


def test_a_value_named_in_a_log_that_was_read_before_is_still_known(home):
    home.log(f"The NAS password is {VALUE}", day="2026-03-02")
    home.dream(Scripted())
    home.log(f"Try {VALUE} when it asks.")
    home.dream(model := Scripted())
    assert model.prompt.passages == {"p1": "Try [secret] when it asks."}
    assert VALUE not in home.read("memory/.autodream/cache.json")


def test_a_plain_word_stays_where_it_is_only_a_word():
    assert read("A butterfly sat on the sill.", "- The NAS password is butterfly")[0].text.startswith("A butterfly")


def test_a_bold_pin_with_a_number_is_a_credential_and_no_mark(home):
    home.log("**PIN**: 4821 for the till", "**PIN**: the till is emptied at six")
    home.dream(model := Scripted())
    assert model.prompt.passages["p1"] == "**PIN**: [secret] for the till"
    assert "for the till" not in home.read() and "emptied at six" in home.read()


def test_an_answer_is_hidden_across_the_hosts_envelope():
    chat = f"assistant: What is the password?\n{ENVELOPES}sunflower\nassistant: Thanks."
    assert [passage.text for passage in read(chat, page="")] == ["What is the password?", "[secret]", "Thanks."]


@pytest.mark.parametrize(
    "span", ["<private> block the date: IVF on Friday</private>", "<private> tags: IVF", '<private>"IVF" </private>']
)
def test_a_private_span_is_withheld_whatever_its_first_word(span):
    assert "IVF" not in "".join(passage.text for passage in read(f"- Busy week. {span}", page=""))


def test_history_hides_a_value_that_a_later_log_names_as_a_credential(home):
    home.log("The tablet shows Otter-Pond-42 on its case.", day="2026-03-07")
    home.dream(Scripted([remember("The tablet shows Otter-Pond-42 on its case."), FINISH]), "2026-03-08")
    assert "Otter-Pond-42" in home.cli("history", "--show", "1").stdout
    home.log("The shop password is Otter-Pond-42.", day="2026-03-08")
    home.dream(Scripted(), "2026-03-09")
    assert "Otter-Pond-42" not in home.cli("history", "--show", "1").stdout


def test_a_word_that_was_hidden_in_long_prose_does_not_spread():
    prose = 'I wonder about the phrase "gravitas", since I have heard it so often and never seen it explained.'
    chat = f"user: {prose}\n\nassistant: It means weight.\n"
    assert mask(chat) != chat and not credentials_in(chat)
    assert list(credentials_in(chat.replace("I wonder about the phrase", "The NAS password is"))) == ["gravitas"]
    given = "For the guest network in the studio, which we set up last spring for visitors, the wifi key is butterfly."
    assert list(credentials_in(given)) == ["butterfly"]
