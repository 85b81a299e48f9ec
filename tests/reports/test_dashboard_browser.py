"""The page in real Chromium. Every test also fails on a console error or a request for anything but the page."""

import shutil
from datetime import datetime, timedelta

import pytest

import autodream
from autodream.errors import Failure
from dashboard_support import LANGUAGES, PAGE, fill_with_entries, live_a_little, page_data
from support import FINISH, Scripted, keep_everything, remember

pytestmark = pytest.mark.browser
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
VIEWS = ("overview", "entries", "series", "graph", "dreams")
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
    page.reload()
    assert page.evaluate(background) == "rgb(245, 245, 250)"


def test_five_thousand_entries_stay_a_small_document(empty, visit):
    fill_with_entries(empty, 5000)
    page = visit(empty)
    assert "5,000" in page.inner_text(".hero")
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


def outage(prompt):
    raise Failure("The server is overloaded.")


def test_the_top_says_fine_and_the_score_comes_further_down(home, visit):
    live_a_little(home)
    page = visit(home)
    assert page.inner_text("h1") == "✓ Memory is fine."
    assert "100" not in page.inner_text(".hero") and "of 100" in page.inner_text("main")


def test_a_failed_night_and_a_lost_permanent_line_are_on_top_with_their_commands(home, visit):
    live_a_little(home)
    page = visit(home, permissions=["clipboard-read", "clipboard-write"])
    home.write("MEMORY.md", home.read().replace("- ⚠️ PERMANENT: never fire the kiln unattended.\n", ""))
    home.log("Clay is late.")
    assert autodream.dream(home.root, Scripted(outage)).status == "failed"
    page.reload()
    assert all(words in page.inner_text(".hero") for words in ("overloaded", "PERMANENT", "Unread logs: 1"))
    page.click(".todo button")
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"autodream restore mem_004 {home.root}"


def test_a_failed_night_is_listed_with_what_it_used(home, visit):
    home.log("Clay is late.")
    home.dream(Scripted([("search", {"query": "clay"})], outage))
    page = visit(home)
    switch(page, "dreams")
    page.click("summary")
    assert all(words in page.inner_text(".dream") for words in ("Failed", "overloaded", "Tokens 110"))


def test_an_old_page_says_so(home, visit):
    live_a_little(home)
    page = visit(home)
    page.clock.set_fixed_time(datetime.now() + timedelta(days=9, hours=1))
    page.reload()
    assert "written 9 days ago" in page.inner_text(".hero") and "fine" not in page.inner_text("h1")


def test_the_queue_is_shown_and_nothing_private(home, visit):
    home.log("Mira had a panic attack.", "Ola starts in May.", "Mira sees a therapist on 11 March.")
    private = remember("[ ] Therapist on 11 March 2026", "Therapy", ["p3"], sensitive=True)
    calls = [remember("Mira had a panic attack.", sensitive=True), remember("Ola starts in May.", sources=["p2"])]
    home.dream(Scripted([*calls, private, FINISH], rejects=["panic", "Ola"]))
    text = visit(home).inner_text("main")
    assert all(words in text for words in ("2. Add: Ola starts in May.", "Approve number 2.", "autodream reject 1"))
    assert "panic" not in text and "therap" not in text.lower()


def test_series_are_charted(home, visit):
    home.log("Clay cost 41 EUR; 30 EUR on 2 March. Keep it under 40 EUR a week.")
    given = {"series": "Clay", "unit": "EUR", "sources": ["p1"]}
    calls = [("record", given | {"value": value, "date": f"2026-03-0{day}"}) for value, day in ((30, 2), (41, 9))]
    goal = "set_goal", given | {"value": 40, "bound": "at most", "per": "week", "date": "2026-03-09"}
    home.dream(Scripted([*calls, goal, FINISH]))
    page = visit(home, width=360)
    switch(page, "series")
    heights = [bar.bounding_box()["height"] for bar in page.locator(".bars i").all()]
    assert heights[0] / heights[1] == pytest.approx(30 / 41, abs=0.02)
    assert page.locator(".goal").count() == 1 and "41 > 40 ✗" in page.inner_text("main")


def test_an_entry_has_its_place_readable_words_and_no_invented_day(home, visit):
    home.append("MEMORY.md", "\n## Clients\n### Acme\n- Terms\n  - Pays in **30** days, see `net_30`.\n")
    page = visit(home)
    switch(page, "entries")
    page.fill("input", "acme terms pays")
    assert texts(page) == ["Pays in 30 days, see net_30."]
    page.click(".entry")
    told = page.inner_text("dialog")
    assert "Clients › Acme › Terms" in told and "Last mentioned" not in told
    assert all(f"autodream {command} mem_007" in told for command in ("correct", "pin", "forget"))


def test_search_finds_earlier_wordings_and_the_archive(home, visit):
    live_a_little(home)
    home.dream(Scripted(), "2026-05-01", "full")
    page = visit(home)
    switch(page, "entries")
    page.fill("input", "40 kg")
    assert texts(page) == ["The clay order is 55 kg."] and "40 kg" in page.inner_text(".entry del")
    page.fill("input", "brick")
    page.click(".entry")
    assert "autodream restore" in page.inner_text("dialog")


def test_the_fading_list_gives_the_days_of_fading(home, visit):
    live_a_little(home)
    page = visit(home)
    page.goto(f"{page.url}#entries?show=fading&sort=fading")
    assert page.locator(".entry .aside").first.inner_text() == "Fades on Apr 2, 2026"


def test_a_source_is_found_in_a_log_that_was_moved(home, visit):
    live_a_little(home)
    (home.root / "memory/old").mkdir()
    (home.root / "memory/2026-03-09.md").rename(home.root / "memory/old/2026-03-09.md")
    page = visit(home)
    page.keyboard.type("/55 kg")
    page.click(".entry")
    assert page.inner_text("dialog blockquote") == "The clay order went up to 55 kg."


def test_the_section_that_is_cut_is_in_sight_and_the_line_budget_is_named(empty, visit):
    empty.write("MEMORY.md", "".join(f"## Part {n}\n- {'Cups and bowls. ' * 44}\n" for n in range(30)))
    empty.configure(maxLines=50)
    page = visit(empty)
    assert page.locator(".section").first.locator("em").count() == 1
    assert page.inner_text(".over") == "Lines: 60 of at most 50 (maxLines)"


def test_back_on_a_phone_closes_an_entry_and_keeps_the_search(home, visit):
    page = visit(home, width=360)
    switch(page, "entries")
    page.fill("input", "glaze")
    page.click(".entry")
    page.go_back()
    page.wait_for_selector("dialog", state="hidden")
    assert page.input_value("input") == "glaze" and len(texts(page)) == 1
