"""A credential that is named in one place and repeated bare in another."""

from datetime import date

import pytest

from autodream.logs.known_secrets import KnownSecrets
from autodream.logs.parse import parse_log
from support import FINISH, Scripted, remember

VALUE = "Xk29fLq8zzP"
PAGE = f"# Notes\n\n## Studio\n- DB password: {VALUE}\n"


def read(text, page=PAGE):
    log = parse_log("memory/2026-03-09.md", date(2026, 3, 9), text)
    KnownSecrets([page]).hide_in(log)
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
