// Each series as a small chart.

function seriesView() {
  if (!data.series.length) return card("whole", term("tabs", "series"), blank(say("noSeries")));
  const one = (series) =>
    card("half", [series.name, series.unit && ` (${series.unit})`], note(term("periods", series.isLevel ? "level" : series.per)),
      seriesChart(series), note(series.summary.split(" · ").slice(1).join(" · ")));
  return html("div.cards", data.series.map(one));
}

/** Totals stand on zero. A level is drawn within its own range. */
function seriesChart({ name, points, goal, isLevel }) {
  const values = [...points.map(([, value]) => value), ...(goal === null ? [] : [goal]), ...(isLevel ? [] : [0])];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const height = (value) => (high > low ? (value - low) / (high - low) : 0.5);
  const base = (value) => (isLevel ? value : 0);
  const column = ([day, value]) => {
    const title = `${date(day)}: ${number(value)}`;
    const [from, to] = [Math.min(value, base(value)), Math.max(value, base(value))].map(height);
    return html("div", { role: "img", "aria-label": title, title }, html(isLevel ? "i.point" : "i", { "--from": from, "--to": to }));
  };
  return html("div.chart", { role: "group", "aria-label": name },
    html("div.scale", [high, low].map((value) => html("span", number(value)))),
    html("div.bars", points.map(column), goal !== null && html("b.goal", { "--from": height(goal), title: number(goal) })),
    html("div.axis", html("span", date(points[0][0])), points.length > 1 && html("span", date(points.at(-1)[0]))));
}
