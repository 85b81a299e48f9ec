// The first screen: how memory stands, and then the figures.

const SOON_DAYS = 30;
const SHORT_LIST = 5;
const announced = (entry) => entry && !entry.sensitive;
const fading = live.filter((entry) => entry.fades && announced(entry)).sort((a, b) => a.fades.localeCompare(b.fades));

function overview() {
  const isNew = data.todo.every(({ name }) => name === "unread");
  if (!live.length && isNew) return welcome();
  const figures = live.length && [loadCard(), helpCard(), adviceCard(), staleCard(), fadingCard(), healthCard(), growthCard(), importanceCard()];
  return html("div.cards", hero(), dueCard(), queueCard(), figures);
}

function welcome() {
  const step = (command, key) => html("li", html("code", command), html("span", say(key)));
  return html("section.hero.welcome",
    document.querySelector(".brand svg").cloneNode(true),
    html("h1", say("emptyTitle")),
    html("p", say("emptyText")),
    html("ul", step("autodream run", "emptyRun"), step("autodream install", "emptyInstall")));
}

function loadCard() {
  const { file, chars, cap, budget, lines, maxLines, cut, sections } = data.load;
  const scale = Math.max(chars, cap, budget);
  const largest = Math.max(1, ...sections.map((section) => section.chars));
  const row = ({ name, chars, dropped, private: isPrivate }) =>
    html("a.section", { href: browse({ place: name || file }) },
      html("span", { dir: "auto" }, isPrivate ? data.phrases.private : name || say("preamble")),
      html("span.meter",
        html("i", { "--share": (chars - dropped) / largest, "--colour": colourOf(name) }),
        dropped && html("i.cut", { "--share": dropped / largest })),
      html("span.figure", dropped && html("em", `−${number(dropped)}`), number(chars)));
  const key = (kind, text) => html("span", html(`i.${kind}`), text);
  const listed = sections.filter((section) => section.name || section.dropped || section.chars > chars / 20);
  const cutFirst = listed.toSorted((a, b) => Boolean(b.dropped) - Boolean(a.dropped));
  return card("wide", say("load"),
    html("p.big", percent(chars / cap), html("small", say("loadSize", { file, chars, cap }))),
    html("div.load", { "aria-hidden": true },
      html("div", sections.map(({ name, chars }) => html("i", { "--share": chars / scale, "--colour": colourOf(name) }))),
      cut && html("b.cut", { "--at": cut[0] / scale, "--share": (cut[1] - cut[0]) / scale }),
      !cut && html("b.limit", { "--at": budget / scale })),
    html("p.legend",
      cut ? key("cut", say("loadCut", { n: chars - cap })) : key("limit", say("loadBudget", { n: budget })),
      html(lines > maxLines ? "b.over" : "span", say("loadLines", { lines, most: maxLines }))),
    paged(cutFirst, row, Math.max(10, listed.filter((section) => section.dropped).length)));
}

function helpCard() {
  return card("narrow", say("help"), note(say("helpHint")),
    html("ul.ways",
      way(say("sayShow"), "autodream show 'SUBJECT'"),
      way(say("sayRemember"), "autodream remember 'TEXT'"),
      way(say("sayUndo"), "autodream undo")));
}

function healthCard() {
  const { score, metrics, trend } = data.health;
  const metric = ([name, value]) =>
    html("li", html("b", data.metricNames[name]), html("small", term("metricHints", name)), html("span.figure", percent(value)),
      meter(value, data.weak.includes(name) ? "var(--hue-3)" : "var(--hue-0)"));
  return card("third", say("health"), html("p.big", number(score), html("small", say("healthHint"))), html("ul.metrics", Object.entries(metrics).map(metric)), lineChart(trend, say("health"), 100));
}

function growthCard() {
  const monthAgo = data.growth.findLast(([day]) => daysUntil(day) <= -SOON_DAYS)?.[1] ?? 0;
  return card("third", say("growth"),
    data.growth.length > 1 && html("p.big", signed(live.length - monthAgo), html("small", say("growthRecent", { days: SOON_DAYS }))),
    lineChart(data.growth, say("growth"), roundUp(Math.max(...data.growth.map(([, count]) => count)))));
}

function importanceCard() {
  return card("third", say("importance"), note(say("importanceHint")), histogram(live.map((entry) => entry.importance ?? 0)));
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
  const tasks = data.stale.map((id) => byId.get(id)).filter(announced);
  const list = shortList(tasks, (entry) => fromToday(entry.seen ?? entry.created), { show: "stale" }, "noStale");
  return card("third", say("stale"), tasks.length && note(say("staleHint")), list);
}

function adviceCard() {
  const { insights, suggestions } = data;
  return card("third", say("insights"),
    insights.length ? bullets(insights) : blank(say("noInsights")),
    suggestions.length && [html("h2", say("suggestions")), bullets(suggestions)]);
}
