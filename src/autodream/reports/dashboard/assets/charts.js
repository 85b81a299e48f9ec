// Small charts. Their labels are HTML, so that they keep their size at any width.

const meter = (share, colour) => html("span.meter", html("i", { "--share": share, "--colour": colour }));

/** `points` are [day, value] pairs, oldest first. Pointing at the chart reads one out. */
function lineChart(points, label, top) {
  if (points.length < 2) return blank(say("noTrend"));
  const [first, last] = [points[0], points.at(-1)];
  const across = (day) => (100 * (daysUntil(day) - daysUntil(first[0]))) / (daysUntil(last[0]) - daysUntil(first[0]));
  const spots = points.map(([day, value]) => [across(day), 100 - (100 * Math.min(top, Math.max(0, value))) / top]);
  const line = `M${spots.join("L")}`;
  const reading = html("b");
  const marker = html("i.marker");
  function point(position) {
    marker.style.left = `${spots[position][0]}%`;
    marker.style.top = `${spots[position][1]}%`;
    reading.textContent = position < points.length - 1 ? `${date(points[position][0])} · ${number(points[position][1])}` : "";
  }
  function follow(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const distances = spots.map(([x]) => Math.abs(x - (100 * (event.clientX - box.left)) / box.width));
    point(distances.indexOf(Math.min(...distances)));
  }
  point(points.length - 1);
  const summary = `${label}: ${date(first[0])} ${number(first[1])}, ${date(last[0])} ${number(last[1])}`;
  return html("div.chart", { role: "img", "aria-label": summary },
    html("div.scale", [top, top / 2, 0].map((value) => html("span", number(value)))),
    html("div.plot", { onpointermove: follow, onpointerleave: () => point(points.length - 1) },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        svg("path.grid", { d: "M0,0H100M0,50H100M0,100H100" }),
        svg("path.area", { d: `${line}V100H0Z` }),
        svg("path.line", { d: line })),
      marker),
    html("div.axis", html("span", date(first[0])), reading, html("span", date(last[0]))));
}

/** The next round number up whose half is whole too. */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].map((step) => Math.round(step * unit)).find((top) => top >= value);
}

/** How many of the values, each from 0 to 1, fall in each tenth. */
function histogram(values) {
  const counts = Array(10).fill(0);
  for (const value of values) counts[Math.min(9, Math.floor(value * 10))] += 1;
  const tallest = Math.max(...counts, 1);
  const column = (count, tenth) => {
    const title = `${decimal(tenth / 10)}–${decimal((tenth + 1) / 10)}: ${number(count)}`;
    return html("div", { role: "img", "aria-label": title, title }, count && number(count), html("i", { "--share": count / tallest }));
  };
  return html("div",
    html("div.columns", counts.map(column)),
    html("div.axis", [0, 0.5, 1].map((value) => html("span", number(value)))));
}
