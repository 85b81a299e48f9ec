// One entry in full, in a side panel.

const dialog = document.querySelector("dialog");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
// The panel is a step in the history, so that Back closes it and leaves the list as it was.
dialog.addEventListener("close", () => history.state?.isPanel && history.back());
addEventListener("popstate", () => dialog.close());

function showEntry(entry) {
  const fact = (key, value) => value && html("div", html("dt", say(key)), html("dd", value));
  const part = (key, items, render) => items?.length && [html("h3", say(key)), html(`ul.${key}`, items.map((item) => html("li", render(item))))];
  const related = [...new Set([...(entry.related ?? []), ...(neighbours.get(entry.id) ?? [])])].map((id) => byId.get(id)).filter(Boolean);
  const close = html("button.round", { type: "button", "aria-label": say("close"), onclick: () => dialog.close() }, "✕");
  dialog.replaceChildren(html("article",
    html("header", html("h2", { id: "detail-title" }, entry.id), close),
    html("p.words", { dir: "auto" }, entry.text),
    html("p.meta",
      html("span", dot(placeOf(entry)), [entry.file, entry.section, ...(entry.trail ?? [])].filter(Boolean).join(" › ")),
      badges(entry),
      (entry.tags ?? []).map((tag) => html("span.badge", `#${tag}`))),
    html("dl.facts",
      fact("importance", entry.importance && decimal(entry.importance)),
      fact("mentions", entry.mentions && number(entry.mentions)),
      fact(entry.sources ? "created" : "found", entry.created && date(entry.created)),
      fact("seen", entry.seen && date(entry.seen)),
      fact("fades", entry.fades && date(entry.fades))),
    html("h3", say("help")),
    waysWith(entry),
    part("sources", entry.sources, sourceLine) || [html("h3", say("sources")), note(say("noSources"))],
    part("history", entry.history?.toReversed(), historyStep),
    part("related", related, (other) => briefRow(other)),
    neighbours.has(entry.id) && html("a.all", { href: `#graph?around=${entry.id}` }, say("inGraph"))));
  if (!dialog.open) {
    history.pushState({ isPanel: true }, "");
    dialog.showModal();
  }
  dialog.scrollTop = 0;
  close.focus();
}

/** Only what would work on this entry. */
function waysWith({ id, kind, archived, task, marks = [], history: steps, file }) {
  if (!archived && (kind === "episode" || marks.includes("PERMANENT"))) return note(say("byHand", { file }));
  const one = (key, words) => way(say(key, { id }), `autodream ${words}`);
  const [isPinned, isReading] = [marks.includes("PIN"), file.includes("/topics/series/")];
  return html("ul.ways", archived ? one("sayRestore", `restore ${id}`) : [
    task === "open" && one("sayDone", `done ${id}`),
    one("sayCorrect", `correct ${id} 'TEXT'`),
    steps?.some((step) => step.was) && one("sayTakeBack", `undo --only ${id}`),
    !isReading && (isPinned ? one("sayUnpin", `unpin ${id}`) : one("sayPin", `pin ${id}`)),
    !isPinned && one("sayForget", `forget ${id}`),
  ]);
}

function sourceLine([source, text]) {
  return [html("code", source), text ? html("blockquote", { dir: "auto" }, text) : note(say("noQuote"))];
}

function historyStep({ day, kind, dream, was, reason }) {
  return [
    html("b", term("changes", kind)),
    html("small", [date(day), dream && say("dream", { n: dream })].filter(Boolean).join(" · ")),
    was && html("del", { dir: "auto" }, was),
    reason && note(reason.replace(/^\w+/, (word) => term("reasons", word))),
  ];
}
