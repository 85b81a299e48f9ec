// Tabs, the theme and the search key. The address names the view, so Back and bookmarks work.

const VIEWS = { overview, entries: entriesView, series: seriesView, graph: graphView, dreams: dreamsView };
const THEME_KEY = "autodream-theme";
const tabs = Object.keys(VIEWS).map((name) => html("a", { href: `#${name}` }, term("tabs", name)));

function route() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : "overview";
  for (const tab of tabs) tab.setAttribute("aria-current", tab.hash === `#${name}` ? "page" : "false");
  dialog.close();
  document.querySelector("main").replaceChildren(VIEWS[name](new URLSearchParams(query)));
  scrollTo(0, 0);
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, root.dataset.theme));
}

/** Some browsers give a local file none. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function focusSearch(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input") || dialog.open) return;
  event.preventDefault();
  if (!document.querySelector("input")) {
    history.pushState(null, "", "#entries");
    route();
  }
  document.querySelector("input").focus();
}

document.documentElement.dataset.theme = withStorage((storage) => storage.getItem(THEME_KEY)) ?? "";
document.title = `${data.name} · autodream`;
document.getElementById("name").textContent = data.name;
document.querySelector("nav").append(...tabs);
document.querySelector("footer").textContent = say("footer", { when: date(data.today) });
fill(document.getElementById("theme"), [], [{ "aria-label": say("theme"), title: say("theme"), onclick: switchTheme }]);
addEventListener("hashchange", route);
addEventListener("keydown", focusSearch);
route();
