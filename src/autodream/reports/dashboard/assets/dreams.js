// Each dream, with its diff, refusals and cost.

const latestChange = data.dreams.find((event) => !event.undone && !event.cause);
const undoable = ["purge", "repair"].includes(latestChange?.action) ? null : latestChange;

function countsInWords(event) {
  const counts = Object.entries(event.counts ?? {});
  return counts.map(([kind, count]) => `${term("changes", kind)} ${number(count)}`).join(" · ") || say("noChange");
}

function dreamsView() {
  if (!data.dreams.length) return card("whole", term("tabs", "dreams"), blank([say("noDreams"), " ", html("code", "autodream run")]));
  const total = (key) => sum(data.dreams.map((event) => event[key] ?? 0));
  const unpriced = data.dreams.filter((event) => event.dollars === null).length;
  const tile = (label, value) => html("div.card", html("dt", label), html("dd", value));
  return html("div",
    html("dl.tiles",
      tile(term("tabs", "dreams"), number(data.dreams.filter((event) => event.action === "dream").length)),
      tile(term("actions", "failed"), number(data.dreams.filter((event) => event.cause).length)),
      tile(say("refusals"), number(total("refusals"))),
      tile(say("tokens"), number(total("tokens"))),
      tile(say("cost"), unpriced && !total("dollars") ? say("noPrice") : `${unpriced ? "≥ " : ""}${dollars(total("dollars"))}`)),
    html("div.card.flush", paged(data.dreams, dreamRow, 30)));
}

function dreamRow(event) {
  const tones = { added: "good", archived: "warn" };
  const count = ([kind, n]) => html(`span.badge.${tones[kind] ?? "accent"}`, `${term("changes", kind)} ${number(n)}`);
  const row = html("details.dream", { ontoggle: () => row.children.length === 1 && row.append(dreamDetails(event)) },
    html("summary",
      html("b", event.dream ? say("dream", { n: event.dream }) : term("actions", event.action)),
      html("small", date(event.day)),
      html("span.meta",
        event.undone && html("span.badge", say("undone")),
        event.cause && html("span.badge.bad", clip(event.cause, 60)),
        event.counts ? Object.entries(event.counts).map(count) : !event.cause && say("noChange"),
        event.refusals && html("span.badge.bad", `${say("refusals")} ${number(event.refusals)}`)),
      html("span.figure", event.dollars === null ? say("noPrice") : dollars(event.dollars))));
  return row;
}

function dreamDetails(event) {
  const refusal = ([rule, message]) => html("li", html("span.badge.bad", rule), " ", message);
  return html("div",
    note([event.model, event.tokens && `${say("tokens")} ${number(event.tokens)}`].filter(Boolean).join(" · ")),
    event.cause && [html("p", withCode(event.cause)), command("autodream run")],
    event === undoable ? html("ul.ways", way(say("sayUndo"), "autodream undo")) : event.counts && !event.undone && note(say("undoOne")),
    event.insights && bullets(event.insights),
    event.refused && [html("h3", say("refusals")), html("ul.refused", event.refused.map(refusal))],
    event.diff && html("div.diff", event.diff.map(diffLine)),
    event.abridged && [note(say("abridged")), command(`autodream history --show ${event.number}`)]);
}

function diffLine(line) {
  if (line.startsWith("--- a/")) return null;
  if (line.startsWith("+++ b/")) return html("b", line.slice("+++ b/".length));
  if (line.startsWith("@@")) return html("hr");
  const tag = { "+": "ins", "-": "del" }[line[0]] ?? "span";
  return html(tag, line.slice(1));
}
