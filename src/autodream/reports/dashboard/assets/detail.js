// One entry in full, in a side panel.

const dialog = document.querySelector("dialog");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

function showEntry(entry) {
  const fact = (key, value) => value && html("div", html("dt", say(key)), html("dd", value));
  const part = (key, items, render) => items?.length && [html("h3", say(key)), html(`ul.${key}`, items.map((item) => html("li", render(item))))];
  const related = [...new Set([...(entry.related ?? []), ...(neighbours.get(entry.id) ?? [])])].map((id) => byId.get(id)).filter(Boolean);
  const close = html("button.round", { type: "button", "aria-label": say("close"), onclick: () => dialog.close() }, "✕");
  dialog.replaceChildren(html("article",
    html("header", html("h2", { id: "detail-title" }, entry.id), close),
    html("p.words", { dir: "auto" }, entry.text),
    html("p.meta",
      html("span", dot(placeOf(entry)), [entry.file, entry.section].filter(Boolean).join(" › ")),
      badges(entry),
      (entry.tags ?? []).map((tag) => html("span.badge", `#${tag}`))),
    html("dl.facts",
      fact("importance", entry.importance && decimal(entry.importance)),
      fact("mentions", entry.mentions && number(entry.mentions)),
      fact("created", entry.created && date(entry.created)),
      fact("seen", entry.seen && date(entry.seen)),
      fact("fades", entry.fades && date(entry.fades))),
    part("sources", entry.sources, sourceLine) || [html("h3", say("sources")), note(say("noSources"))],
    part("history", entry.history?.toReversed(), historyStep),
    part("related", related, (other) => briefRow(other)),
    neighbours.has(entry.id) && html("a.all", { href: `#graph?around=${entry.id}`, onclick: () => dialog.close() }, say("inGraph"))));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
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
