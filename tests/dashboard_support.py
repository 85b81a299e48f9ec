"""Workspaces for the dashboard's tests, and the data that a page carries."""

import json
import random
import re
from datetime import date, timedelta

from support import FINISH, TODAY, Scripted, remember, revise

PAGE = "memory/dashboard.html"
LANGUAGES = ("en", "zh", "ja", "ru", "de", "fr", "es", "it", "pt")


def page_data(home, today=TODAY):
    assert home.json("dashboard", "--today", today)["status"] == "written"
    return json.loads(re.search(r'type="application/json">(.*?)</script>', home.read(PAGE), re.S)[1])


def listed(data, words):
    return next(entry for entry in data["entries"] if words in entry["text"])


def live_a_little(home):
    """Two dreams: a fact, a passing workaround and a link; then a correction and a refused call."""
    home.log("The clay order is 40 kg.", "Prop the kiln door with a brick for now.", day="2026-03-01")
    calls = [
        remember("The clay order is 40 kg.", kind="fact"),
        remember("Prop the kiln door with a brick for now.", sources=["p2"], kind="workaround"),
    ]
    home.dream(
        Scripted(lambda p: [*calls, ("link", {"ids": [p.id("Kiln firing"), p.id("Glaze comes")]}), FINISH]),
        today="2026-03-02",
    )
    home.log("The clay order went up to 55 kg.")
    home.dream(
        Scripted(
            lambda p: [revise(p.id("clay order is"), "The clay order is 55 kg."), remember("The clay costs 987.")],
            [("finish", {"insights": ["Clay use is rising."]})],
        )
    )


def fill_with_entries(home, count):
    """A seeded memory of many entries, related to each other and mentioned over two years."""
    chance, today = random.Random(7), date.fromisoformat(TODAY)
    nouns = ["glaze", "kiln", "wheel", "invoice", "workshop", "porcelain", "courier", "market", "shelf", "apprentice"]
    files, records = {}, []
    for number in range(1, count + 1):
        path = "MEMORY.md" if number <= 400 else f"memory/topics/{nouns[number % 10]}.md"
        lines = files.setdefault(path, ["# Notes\n"])
        if path == "MEMORY.md" and number % 50 == 1:
            lines.append(f"\n## {nouns[number // 50].title()}\n\n")
        lines.append(
            f"- Note {number} is about the {' and the '.join(chance.sample(nouns, 3))}. <!-- mem_{number:03} -->\n"
        )
        age = chance.randrange(730)
        records.append(
            {
                "id": f"mem_{number:03}",
                "target": path,
                "kind": chance.choice(["standing", "fact"]),
                "created": str(today - timedelta(age)),
                "lastReferenced": str(today - timedelta(chance.randint(0, min(age, 88)))),
                "referenceCount": int(chance.paretovariate(0.8)),
                "related": [f"mem_{chance.randint(1, number):03}" for _ in range(chance.choice([0, 1, 1, 2]))],
            }
        )
    for path, lines in files.items():
        home.write(path, "".join(lines))
    home.write("memory/index.json", json.dumps({"version": "3.0", "entries": records}))
