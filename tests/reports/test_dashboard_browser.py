"""The page in real Chromium. Every test also fails on a console error or a request for anything but the page."""

import shutil

import pytest

from dashboard_support import LANGUAGES, PAGE, fill_with_entries, live_a_little, page_data
from support import Scripted, keep_everything

pytestmark = pytest.mark.browser
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
VIEWS = ("overview", "entries", "graph", "dreams")
MARKUP = """Use </script><b id="bold">this</b> & <img src=x onerror="document.title='ran'"> for $data {n}"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "These tests need `chromium` on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def problems():
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(browser, problems):
    def open_page(home, width=1200, **options):
        page_data(home)
        address = (home.root / PAGE).as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: request.url == address or problems.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()


def switch(page, view):
    page.click(f"nav a[href='#{view}']")
    page.wait_for_selector(f"nav a[href='#{view}'][aria-current=page]")


def texts(page):
    return page.locator(".entry .text").all_text_contents()


def test_markup_is_shown_as_typed(home, visit):
    home.append("MEMORY.md", "\n## <i>Odd</i> </style>\n- An open <!-- <script> comment\n")
    home.log(MARKUP)
    home.dream(Scripted(keep_everything))
    page = visit(home)
    assert "<i>Odd</i> </style>" in page.inner_text("main")
    switch(page, "entries")
    page.fill("input", "</script>")
    assert texts(page) == [MARKUP]
    page.click(".entry")
    assert page.inner_text(".words") == page.inner_text("blockquote") == MARKUP
    page.keyboard.press("Escape")
    switch(page, "dreams")
    page.click("summary")
    assert MARKUP in page.inner_text(".diff")
    assert page.locator("#bold, img").count() == 0


def test_the_policy_stops_a_script_that_is_not_ours(home, visit, problems):
    page = visit(home)
    home.write(PAGE, home.read(PAGE).replace("<main>", "<script>document.body.id = 'ran'</script><main>"))
    page.reload()
    assert page.get_attribute("body", "id") is None
    assert "Content Security Policy" in problems.pop()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("KILN tuesdays", ["Kiln firing is on Tuesdays."]),
        ("cafe", ["Café (港口茶馆)"]),
        ("茶馆)", ["Café (港口茶馆)"]),
        (".*", []),
    ],
)
def test_search(home, visit, query, found):
    home.append("MEMORY.md", "- Café (港口茶馆)\n")
    page = visit(home)
    switch(page, "entries")
    page.fill("input", query)
    assert texts(page) == found


def test_an_entry_can_be_found_read_and_left_by_keyboard(home, visit):
    live_a_little(home)
    page = visit(home)
    page.keyboard.type("/clay")
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    assert page.inner_text("dialog blockquote") == "The clay order went up to 55 kg."
    assert page.inner_text("dialog del") == "The clay order is 40 kg."
    page.keyboard.press("Escape")
    assert "55 kg" in page.inner_text(":focus")


def test_the_graph_and_dreams_open_their_details(home, visit):
    live_a_little(home)
    page = visit(home)
    switch(page, "graph")
    assert (page.locator(".graph circle").count(), page.locator(".graph line").count()) == (2, 1)
    page.click(".graph circle")
    assert all(words in page.inner_text("dialog") for words in ("Kiln firing", "Glaze comes"))
    page.keyboard.press("Escape")
    switch(page, "dreams")
    page.click("summary")
    assert "grounded" in page.inner_text(".refused")
    assert "55 kg" in page.inner_text(".diff ins")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_view_fits_a_phone_in_every_language(home, visit, language):
    home.append("MEMORY.md", f"- {'unbroken' * 40}\n")
    live_a_little(home)
    home.configure(language=language)
    page = visit(home, width=360)
    for view in VIEWS:
        switch(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert not any(sign in page.inner_text("body") for sign in ("undefined", "NaN", "{"))


def test_an_empty_workspace_says_what_to_do(empty, visit):
    page = visit(empty)
    assert "autodream run" in page.inner_text(".welcome")
    for view in VIEWS[1:]:
        switch(page, view)
        assert page.inner_text(".blank")


def test_the_theme_follows_the_system_until_switched(home, visit):
    page = visit(home, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(13, 14, 26)"
    page.click("#theme")
    assert page.evaluate(background) == "rgb(245, 245, 250)"


def test_five_thousand_entries_stay_a_small_document(empty, visit):
    fill_with_entries(empty, 5000)
    page = visit(empty)
    assert "5,000" in page.inner_text("h1")
    page.click(".signal.bad")
    page.wait_for_selector(".entry")
    assert page.locator(".entry .badge.bad").count() == 50
    page.click(".more")
    assert page.locator(".entry").count() > 50
    for view in ("graph", "entries"):
        switch(page, view)
        assert page.locator("main *").count() < 2000
    page.fill("input", "4999")
    assert len(texts(page)) == 1
    assert len(empty.read(PAGE)) < 2_000_000
