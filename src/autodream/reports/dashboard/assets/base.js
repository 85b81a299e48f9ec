// The data, the owner's language, and element building. Text only ever enters the page as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const language = document.documentElement.lang;
const DAY = 86_400_000;
const PALETTE_SIZE = 10;

const live = data.entries.filter((entry) => !entry.archived);
const byId = new Map(data.entries.map((entry) => [entry.id, entry]));
const staleIds = new Set(data.stale);

const formatter = (options) => new Intl.NumberFormat(language, options).format;
const number = formatter();
const percent = formatter({ style: "percent" });
const decimal = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const signed = formatter({ signDisplay: "exceptZero" });
const currency = { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" };
const cents = formatter(currency);
const mills = formatter({ ...currency, maximumFractionDigits: 4 });
const dollars = (amount) => (amount < 0.01 ? mills : cents)(amount);
const plurals = new Intl.PluralRules(language);
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone: "UTC" });
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

const date = (day) => (Number.isNaN(Date.parse(day)) ? day : dates.format(Date.parse(day)));
const daysUntil = (day) => Math.round((Date.parse(day) - Date.parse(data.today)) / DAY);
const fromToday = (day) => relative.format(daysUntil(day), "day");
const sum = (values) => values.reduce((total, value) => total + value, 0);
const boxed = (text) => text.replace(/^\[ \]/, "☐").replace(/^\[x\]/i, "☑");
const clip = (text, limit) => ([...text].length > limit ? `${[...text].slice(0, limit - 1).join("")}…` : text);

/** A phrase of the catalog. One that has plural forms is chosen by `values.n`. */
function say(key, values = {}) {
  const phrase = data.words[key];
  const form = typeof phrase === "string" ? phrase : (phrase[plurals.select(values.n)] ?? phrase.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? number(values[name]) : values[name]));
}

/** The catalog's name for a value that comes from the files, or the value itself. */
const term = (group, value) => (Object.hasOwn(data.words[group], value) ? data.words[group][value] : value);

function fill(element, classes, content) {
  if (classes.length) element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of content.flat(Infinity)) if (child) element.append(child);
  return element;
}

/** `html("p.note", {attributes}, ...children)`. Attributes are optional, and falsy children are left out. */
function html(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, content);
}

function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

const card = (classes, title, ...content) => html(`section.card.${classes}`, html("h2", title), content);
const note = (text) => html("p.note", text);
const blank = (text) => html("p.blank", text);
const bullets = (texts) => html("ul.bullets", texts.map((text) => html("li", { dir: "auto" }, text)));

/** A command for this workspace, with a button that copies it. */
function command(words) {
  const line = `${words} ${data.workspace}`;
  const code = html("code", words, html("span.place", ` ${data.workspace}`));
  async function copy() {
    getSelection().selectAllChildren(code); // which is enough where the clipboard is closed to the page
    await navigator.clipboard?.writeText(line).then(() => (button.textContent = say("copied")), () => {});
  }
  const button = html("button", { type: "button", onclick: copy }, say("copy"));
  return html("div.command", code, button);
}

/** The two ways to have something done: a sentence for the agent, and a command. */
const way = (sentence, words) => html("li.way", html("q", sentence), command(words));

/** Where an entry lives: a section of the main file, or another file. A section keeps one colour throughout. */
const placeOf = (entry) => (entry.file === data.load.file ? (entry.section ?? entry.file) : entry.file);
const sectionNames = data.load.sections.map((section) => section.name).filter(Boolean);
const hues = new Map(sectionNames.map((name, position) => [name, `var(--hue-${position % PALETTE_SIZE})`]));
const colourOf = (place) => hues.get(place) ?? "var(--faint)";
const dot = (place) => html("i.dot", { "--colour": colourOf(place) });

/** A list that shows its items a page at a time, so that thousands cost no more than dozens. */
function paged(items, render, size = 50) {
  const list = html("ul.rows");
  const more = html("button.more", { type: "button", onclick: () => extend()?.querySelector("button, summary")?.focus() });
  function extend() {
    const rows = items.slice(list.children.length, list.children.length + size).map((item) => html("li", render(item)));
    list.append(...rows);
    more.textContent = say("more", { n: items.length - list.children.length });
    more.hidden = list.children.length === items.length;
    return rows[0];
  }
  extend();
  return html("div", list, more);
}
