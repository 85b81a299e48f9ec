// The first screen: the verdict, then the figures behind it.

const SOON_DAYS = 30;
const SHORT_LIST = 5;
const fading = live.filter((entry) => entry.fades).sort((a, b) => a.fades.localeCompare(b.fades));
const lastDream = data.dreams.find((event) => event.action === "dream" && !event.undone);

function overview() {
  if (!live.length) return welcome();
  return html("div.cards", hero(), loadCard(), healthCard(), adviceCard(), staleCard(), fadingCard(), growthCard(), importanceCard());
}

function welcome() {
  const step = (command, key) => html("li", html("code", command), html("span", say(key)));
  return html("section.hero.welcome",
    document.querySelector(".brand svg").cloneNode(true),
    html("h1", say("emptyTitle")),
    html("p", say("emptyText")),
    html("ul", step("autodream run", "emptyRun"), step("autodream install", "emptyInstall")));
}

function hero() {
  const { load, health } = data;
  const signal = (tone, text, query) => html(`${query ? "a" : "span"}.signal.${tone}`, query ? { href: browse(query) } : {}, text);
  const dropped = live.filter((entry) => entry.dropped).length;
  const soon = fading.filter((entry) => daysUntil(entry.fades) <= SOON_DAYS).length;
  const latest = lastDream && [say("lastDream", { when: date(lastDream.day) }), countsInWords(lastDream)].join(" · ");
  return html("section.hero",
    html("div",
      html("h1", say("headline", { n: live.length })),
      html("p", latest || say("noDreams")),
      html("div.signals",
        load.cut
          ? signal("bad", say("signalDropped", { n: dropped }), { show: "dropped" })
          : signal(load.isOverBudget ? "warn" : "good", say(load.isOverBudget ? "signalTight" : "signalFits", load)),
        staleIds.size && signal("warn", say("signalStale", { n: staleIds.size }), { show: "stale" }),
        soon && signal("calm", say("signalFading", { n: soon, days: SOON_DAYS }), { show: "fading", sort: "fading" }))),
    html("div.score", ring(health.score),
      html("div", html("span", say("health")), html("b", number(health.score)), html("span", data.rating))));
}

function loadCard() {
  const { file, chars, cap, budget, isOverBudget, cut, sections } = data.load;
  const scale = Math.max(chars, cap, budget);
  const largest = Math.max(1, ...sections.map((section) => section.chars));
  const row = ({ name, chars, dropped }) =>
    html("a.section", { href: browse({ place: name || file }) },
      html("span", { dir: "auto" }, name || say("preamble")),
      html("span.meter",
        html("i", { "--share": (chars - dropped) / largest, "--colour": colourOf(name) }),
        dropped && html("i.cut", { "--share": dropped / largest })),
      html("span.figure", dropped && html("em", `−${number(dropped)}`), number(chars)));
  const key = (kind, text) => html("span", html(`i.${kind}`), text);
  const listed = sections.filter((section) => section.name || section.dropped || section.chars > chars / 20);
  return card("wide", say("load"),
    html("p.big", percent(chars / cap), html("small", say("loadSize", { file, chars, cap }))),
    html("div.load", { "aria-hidden": true },
      html("div", sections.map(({ name, chars }) => html("i", { "--share": chars / scale, "--colour": colourOf(name), title: name }))),
      cut && html("b.cut", { "--at": cut[0] / scale, "--share": (cut[1] - cut[0]) / scale }),
      !cut && html("b.limit", { "--at": budget / scale })),
    html("p.legend", cut ? key("cut", say("loadCut", { n: chars - cap })) : key("limit", say("loadBudget", { n: budget }))),
    (cut || isOverBudget) && html("p.alert", say(cut ? "loadOver" : "loadTight"), " ", html("code", "autodream run --mode full")),
    paged(listed, row, 10));
}

function healthCard() {
  const { metrics, trend } = data.health;
  const metric = ([name, value]) =>
    html("li", html("b", data.metricNames[name]), html("small", term("metricHints", name)), html("span.figure", percent(value)),
      meter(value, data.weak.includes(name) ? "var(--hue-3)" : "var(--hue-0)"));
  return card("narrow", say("health"), html("ul.metrics", Object.entries(metrics).map(metric)), lineChart(trend, say("health"), 100));
}

function growthCard() {
  const monthAgo = data.growth.findLast(([day]) => daysUntil(day) <= -SOON_DAYS)?.[1] ?? 0;
  return card("half", say("growth"),
    data.growth.length > 1 && html("p.big", signed(live.length - monthAgo), html("small", say("growthRecent", { days: SOON_DAYS }))),
    lineChart(data.growth, say("growth"), roundUp(Math.max(...data.growth.map(([, count]) => count)))));
}

function importanceCard() {
  return card("half", say("importance"), note(say("importanceHint")), histogram(live.map((entry) => entry.importance ?? 0)));
}

function shortList(entries, aside, query, otherwise) {
  if (!entries.length) return blank(say(otherwise));
  return [
    html("ul.rows", entries.slice(0, SHORT_LIST).map((entry) => html("li", briefRow(entry, aside(entry))))),
    entries.length > SHORT_LIST && html("a.all", { href: browse(query) }, say("all", { n: entries.length })),
  ];
}

function fadingCard() {
  const list = shortList(fading, (entry) => fromToday(entry.fades), { show: "fading", sort: "fading" }, "noFading");
  return card("third", say("fading"), fading.length && note(say("fadingHint")), list);
}

function staleCard() {
  const tasks = data.stale.map((id) => byId.get(id)).filter(Boolean);
  const list = shortList(tasks, (entry) => fromToday(entry.seen), { show: "stale" }, "noStale");
  return card("third", say("stale"), tasks.length && note(say("staleHint")), list);
}

function adviceCard() {
  const { insights, suggestions } = data;
  return card("third", say("insights"),
    insights.length ? bullets(insights) : blank(say("noInsights")),
    suggestions.length && [html("h2", say("suggestions")), bullets(suggestions)]);
}
