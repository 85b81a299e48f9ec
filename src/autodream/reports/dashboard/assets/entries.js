// Searching and listing entries.

const FILTERS = {
  usual: (entry, isSearching) => isSearching || !entry.archived,
  live: (entry) => !entry.archived,
  protected: (entry) => !entry.archived && entry.marks?.some((mark) => mark !== "HIGH"),
  tasks: (entry) => entry.task === "open",
  stale: (entry) => staleIds.has(entry.id),
  fading: (entry) => entry.fades,
  dropped: (entry) => entry.dropped,
  archived: (entry) => entry.archived,
};
const ORDERS = {
  recent: (a, b) => Boolean(a.archived) - Boolean(b.archived) || dayOf(b).localeCompare(dayOf(a)),
  importance: (a, b) => (b.importance ?? 0) - (a.importance ?? 0),
  fading: (a, b) => (a.fades ?? "9999").localeCompare(b.fades ?? "9999"),
  file: () => 0,
};

const dayOf = (entry) => entry.archived ?? entry.seen ?? "";
const earlier = (entry) => (entry.history ?? []).map((step) => step.was).filter(Boolean);
const browse = (query) => `#entries?${new URLSearchParams(query)}`;

/** Search ignores case, accents and the width of characters. */
const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const present = (entry) => (entry.folded ??= fold([entry.text, entry.id, entry.file, entry.section, entry.trail, entry.tags].join(" ")));
const holds = (text, words) => words.every((word) => text.includes(fold(word)));
const earlierHit = (entry, words) => earlier(entry).find((text) => holds(`${fold(text)} ${present(entry)}`, words));

function highlighted(text, words) {
  if (!words.length) return text;
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  return text.split(pattern).map((part, position) => (position % 2 ? html("mark", part) : part));
}

function badges(entry) {
  return [
    entry.kind && html("span.badge", term("kinds", entry.kind)),
    (entry.marks?.includes("PERMANENT") ? ["PERMANENT"] : (entry.marks ?? [])).map((mark) => html("span.badge.accent", term("marks", mark))),
    entry.sensitive && html("span.badge.accent", data.phrases.private),
    entry.dropped && html("span.badge.bad", term("filters", "dropped")),
    entry.archived && html("span.badge.warn", term("changes", "archived")),
  ];
}

const opener = (entry, kind, ...content) => html(`button.row.${kind}`, { type: "button", onclick: () => showEntry(entry) }, content);

function briefRow(entry, aside) {
  return opener(entry, "brief", dot(placeOf(entry)), html("span.text", { dir: "auto" }, boxed(entry.text)), aside && html("small", aside));
}

function entryRow(entry, words, showsFading) {
  const old = !holds(present(entry), words) && earlierHit(entry, words);
  return opener(entry, "entry",
    html("span.text", { dir: "auto" }, highlighted(boxed(entry.text), words)),
    old && html("del", { dir: "auto" }, highlighted(boxed(old), words)),
    html("span.meta", html("span", dot(placeOf(entry)), highlighted([placeOf(entry), ...(entry.trail ?? [])].join(" › "), words)), badges(entry)),
    html("span.aside",
      html("small", showsFading && entry.fades ? `${say("fades")} ${date(entry.fades)}` : dayOf(entry) && date(dayOf(entry))),
      !entry.archived && html("span", { title: `${say("importance")} ${decimal(entry.importance ?? 0)}` }, meter(entry.importance ?? 0, "var(--accent)"))));
}

function entriesView(query) {
  function choice(name, options) {
    const select = html("select", { name, "aria-label": say(name) }, options.map(([value, text]) => html("option", { value }, text)));
    select.selectedIndex = Math.max(0, options.findIndex(([value]) => value === query.get(name)));
    return select;
  }
  const search = html("input", { type: "search", name: "q", value: query.get("q") ?? "", placeholder: say("search"), "aria-label": say("search"), autocomplete: "off" });
  const show = choice("show", Object.keys(FILTERS).map((name) => [name, term("filters", name)]));
  const places = [...new Set([...sectionNames, ...live.map(placeOf)])];
  const place = choice("place", [["", say("everywhere")], ...places.map((name) => [name, name])]);
  const sort = choice("sort", Object.keys(ORDERS).map((name) => [name, term("orders", name)]));
  const count = html("p.note", { role: "status" });
  const results = html("div.card.flush");

  function update() {
    const words = search.value.split(/\s+/).filter(Boolean);
    const showsFading = [show.value, sort.value].includes("fading");
    const found = data.entries
      .filter((entry) => FILTERS[show.value](entry, words.length) && (!place.value || placeOf(entry) === place.value))
      .filter((entry) => holds(present(entry), words) || earlierHit(entry, words))
      .sort(ORDERS[sort.value]);
    count.textContent = say("count", { n: found.length });
    results.replaceChildren(found.length ? paged(found, (entry) => entryRow(entry, words, showsFading)) : blank(say("noMatch")));
  }
  function onInput() {
    update();
    history.replaceState(null, "", browse({ q: search.value, show: show.value, place: place.value, sort: sort.value }));
  }
  update();
  return html("div", html("div.filters", { role: "search", oninput: onInput }, search, show, place, sort), count, results);
}
