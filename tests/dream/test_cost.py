"""What a night sends does not grow with the workspace."""

import json
from datetime import date, timedelta

from msgspec.structs import asdict

from support import Scripted, keep_everything


def sent(request):
    return len(request.instructions) + len(request.prompt) + len(json.dumps([asdict(tool) for tool in request.tools]))


def night(home, day, lines=20):
    home.log(
        *(f"Order {day:%j}{line:02} of blue glaze went to the harbour shop, paid in cash." for line in range(lines)),
        day=day,
    )
    return len(home.read(f"memory/{day}.md"))


def test_an_ordinary_night_is_one_request_of_bounded_size_at_any_age(home):
    home.configure(maxChars=5000)
    start = date(2026, 1, 1)
    for age in (1, 40):
        for days in range(age):
            night(home, start + timedelta(age + days))
        today = start + timedelta(2 * age + 1)
        home.dream(Scripted(keep_everything, repeat=True), today)
        log, loaded = night(home, today), len(home.read())
        home.dream(model := Scripted(), today)
        [request] = model.requests
        assert sent(request) <= 1.2 * log + loaded + 11_500
    assert len(home.index()["entries"]) > 800
