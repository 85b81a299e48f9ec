// The top of the page: whether memory is fine, what is due, and what waits for the owner.

const OLD_AFTER_DAYS = 2;
const lastDream = data.dreams.find((event) => event.action === "dream" && !event.undone);

/** Our own phrases mark a command with backticks. */
const withCode = (text) => text.split("`").map((part, position) => (position % 2 ? html("code", part) : part));

function hero() {
  const age = Math.floor((Date.now() - Date.parse(data.written)) / DAY);
  const outdated = { text: say("outdated", { when: relative.format(-age, "day") }), command: "autodream dashboard" };
  const todo = [...(age >= OLD_AFTER_DAYS ? [outdated] : []), ...data.todo];
  const problem = ({ name, text, command: words }) =>
    name === "waiting"
      ? html("li", say("waiting", { n: data.queue.length }))
      : html("li", html("p", withCode(text)), words && command(words));
  const latest = lastDream && [say("lastDream", { when: date(lastDream.day) }), countsInWords(lastDream)].join(" · ");
  return html("section.hero",
    html("h1", todo.length ? `⚠️ ${say("needsYou")}` : `✓ ${data.phrases.fine}`),
    html("p", [say("headline", { n: live.length }), latest || say("noDreams")].join(" · ")),
    todo.length && html("ul.todo", todo.map(problem)),
    signals());
}

function signals() {
  const signal = (tone, text, href) => html(`${href ? "a" : "span"}.signal.${tone}`, href ? { href } : {}, text);
  const dropped = live.filter((entry) => entry.dropped).length;
  const failed = data.dreams.filter((event) => event.cause && daysUntil(event.day) > -SOON_DAYS).length;
  return html("div.signals",
    dropped
      ? signal("bad", say("signalDropped", { n: dropped }), browse({ show: "dropped" }))
      : !data.todo.some(({ name }) => ["unloaded", "damage"].includes(name)) && signal("good", say("signalFits", data.load)),
    data.unread && signal("calm", say("signalUnread", { number: data.unread })),
    failed && signal("warn", say("signalFailed", { number: failed, days: SOON_DAYS }), "#dreams"),
    staleIds.size && signal("calm", say("signalStale", { n: staleIds.size }), browse({ show: "stale" })));
}

function dueCard() {
  const row = ({ id, when, text }) => opener(byId.get(id), "brief", html("span.text", { dir: "auto" }, text), html("small", when));
  return data.due.length && card("whole", data.phrases.due, paged(data.due, row, 8));
}

function queueCard() {
  return data.queue.length && card("whole.queue", say("waiting", { n: data.queue.length }), paged(data.queue, waitingItem, 5));
}

function waitingItem({ number: n, kind, label, text, replaces = [], reason, sources = [] }) {
  const dismissal = way(say("sayReject", { number: String(n) }), `autodream reject ${n}`);
  return [
    html("p", { dir: "auto" }, html("b", `${n}. ${label}: `), boxed(text)),
    replaces.map((old) => html("del", { dir: "auto" }, boxed(old))),
    (reason || sources.length) && note([reason, ...sources].filter(Boolean).join(" · ")),
    kind === "question" && note(say("sayAnswer")),
    html("ul.ways", kind !== "question" && way(say("sayApprove", { number: String(n) }), `autodream approve ${n}`), dismissal),
  ];
}
