// The relation graph: each cluster is laid out by forces, then the clusters are packed around the largest.

const MOST_NODES = 400;
const MOST_LABELS = 14;
const EDGE_LENGTH = 46;
const CLUSTER_GAP = 80;
const GOLDEN_ANGLE = 2.39996;

const neighbours = new Map();
for (const entry of live) {
  for (const id of entry.related ?? []) {
    if (id === entry.id || !byId.has(id) || byId.get(id).archived) continue;
    for (const [from, to] of [[entry.id, id], [id, entry.id]]) neighbours.set(from, (neighbours.get(from) ?? new Set()).add(to));
  }
}
const degree = (id) => neighbours.get(id).size;

/** Walks outwards from each seed in turn, until the picture is full. */
function clustersFrom(seeds) {
  const taken = new Set();
  const clusters = [];
  for (const seed of seeds) {
    if (taken.has(seed) || taken.size >= MOST_NODES - 1) continue;
    const cluster = new Set([seed]);
    for (const id of cluster) {
      for (const other of neighbours.get(id)) if (taken.size + cluster.size < MOST_NODES) cluster.add(other);
    }
    cluster.forEach((id) => taken.add(id));
    clusters.push([...cluster]);
  }
  return clusters.sort((a, b) => b.length - a.length);
}

function layOut(ids) {
  const spiral = (id, n) => ({ id, x: 20 * Math.sqrt(n) * Math.cos(n * GOLDEN_ANGLE), y: 20 * Math.sqrt(n) * Math.sin(n * GOLDEN_ANGLE), dx: 0, dy: 0 });
  const nodes = ids.map(spiral);
  const named = new Map(nodes.map((node) => [node.id, node]));
  const edges = nodes.flatMap((a) => [...neighbours.get(a.id)].filter((id) => id > a.id && named.has(id)).map((id) => [a, named.get(id)]));
  function push(a, b, strength) {
    const x = (a.x - b.x) * strength;
    const y = (a.y - b.y) * strength;
    a.dx += x;
    a.dy += y;
    b.dx -= x;
    b.dy -= y;
  }
  const squared = (a, b) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + 0.01;
  for (let heat = EDGE_LENGTH; heat > 0.5; heat *= 0.96) {
    for (let i = 0; i < nodes.length; i++) {
      for (let j = 0; j < i; j++) push(nodes[i], nodes[j], EDGE_LENGTH ** 2 / squared(nodes[i], nodes[j]));
    }
    for (const [a, b] of edges) push(a, b, -Math.sqrt(squared(a, b)) / EDGE_LENGTH);
    for (const node of nodes) {
      const [x, y] = [node.dx - node.x * 0.35, node.dy - node.y * 0.45];
      const step = Math.min(1, heat / Math.hypot(x, y));
      Object.assign(node, { x: node.x + x * step, y: node.y + y * step, dx: 0, dy: 0 });
    }
  }
  return { nodes, edges };
}

/** Puts each cluster at the next spot of a spiral where it touches no other. */
function pack(clusters, aspect) {
  const placed = [];
  let turn = 0;
  for (const { nodes } of clusters) {
    let x, y;
    const isClear = (node) => placed.every((other) => (other.x - node.x - x) ** 2 + (other.y - node.y - y) ** 2 > CLUSTER_GAP ** 2);
    do {
      x = 8 * Math.sqrt(turn) * Math.cos(turn * GOLDEN_ANGLE) * aspect;
      y = 8 * Math.sqrt(turn) * Math.sin(turn * GOLDEN_ANGLE);
      turn += 1;
    } while (!nodes.every(isClear));
    for (const node of nodes) placed.push(Object.assign(node, { x: node.x + x, y: node.y + y }));
  }
  return { nodes: placed, edges: clusters.flatMap((cluster) => cluster.edges) };
}

const graphWidth = () => Math.min(innerWidth - 60, 700);

function frame(nodes) {
  const span = (axis) => {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(high - low + 2 * EDGE_LENGTH, 8 * EDGE_LENGTH);
    return [(low + high - size) / 2, size];
  };
  const [[left, width], [top, height]] = [span("x"), span("y")];
  // About how many units of the picture one pixel covers, at the size that the styles give it.
  const pixel = Math.max(width / graphWidth(), height / Math.min(innerHeight * 0.62, innerWidth));
  return { viewBox: `${left} ${top} ${width} ${height}`, pixel, centre: left + width / 2 };
}

/** Names the best-connected nodes, as far as the names stay clear of nodes, each other and the sides. */
function labels(nodes, pixel, centre) {
  const named = [];
  for (const node of nodes.toSorted((a, b) => degree(b.id) - degree(a.id))) {
    const isAway = (other, across, y, down) => Math.abs(other.x - node.x) > across * pixel || Math.abs(other.y - y) > down * pixel;
    const isClear =
      Math.abs(node.x - centre) < (graphWidth() / 2 - 70) * pixel &&
      named.every((other) => isAway(other, 160, node.y, 36)) &&
      nodes.every((other) => other === node || isAway(other, 78, node.y - node.radius - 9 * pixel, 14));
    if (isClear && named.length < MOST_LABELS) named.push(node);
  }
  return named.map(({ id, x, y, radius }) => {
    const text = boxed(byId.get(id).text);
    const isWide = /[\u3000-\ud7af]/.test(text);
    return svg("text", { x, y: y - radius - 5 * pixel, "font-size": 11.5 * pixel }, clip(text, isWide ? 11 : 22));
  });
}

function graphView(query) {
  if (!neighbours.size) return card("whole", term("tabs", "graph"), blank([say("noRelations"), " ", html("code", "autodream run --mode full")]));
  const hubs = [...neighbours.keys()].sort((a, b) => degree(b) - degree(a));
  const around = neighbours.has(query.get("around")) ? query.get("around") : null;
  const { nodes, edges } = pack(clustersFrom(around ? [around, ...hubs] : hubs).map(layOut), innerWidth > 700 ? 1.3 : 1);
  const { viewBox, pixel, centre } = frame(nodes);
  for (const node of nodes) node.radius = Math.sqrt(pixel) * Math.min(14, 3 + 2.2 * Math.sqrt(degree(node.id)));
  const caption = html("p.caption", { dir: "auto" });
  const lines = edges.map(([a, b]) => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }));
  const circles = nodes.map(({ id, x, y, radius }) => svg("circle", {
    cx: x, cy: y, r: radius, "--colour": colourOf(placeOf(byId.get(id))),
    onclick: () => showEntry(byId.get(id)), onpointerenter: () => light(id), onpointerleave: () => light(around),
  }));
  const picture = svg("svg.graph", { viewBox, role: "img", "aria-label": term("tabs", "graph") }, lines, circles, labels(nodes, pixel, centre));

  function light(id) {
    picture.classList.toggle("focused", Boolean(id));
    circles.forEach((circle, n) => circle.classList.toggle("lit", nodes[n].id === id || neighbours.get(nodes[n].id).has(id)));
    lines.forEach((line, n) => line.classList.toggle("lit", edges[n].some((node) => node.id === id)));
    caption.textContent = id ? clip(byId.get(id).text, 160) : say("graphHint");
  }
  light(around);
  const hubRow = (id) => html("div",
    { onpointerenter: () => light(id), onfocusin: () => light(id), onpointerleave: () => light(around), onfocusout: () => light(around) },
    briefRow(byId.get(id), number(degree(id))));
  const drawn = new Set(nodes.map((node) => placeOf(byId.get(node.id))));
  const legend = [...hues.keys()].filter((name) => drawn.has(name));
  if (legend.length < drawn.size) legend.push(say("elsewhere"));
  return html("div.cards",
    card("most", term("tabs", "graph"),
      note(say("graphCount", { n: neighbours.size, total: live.length }) + (nodes.length < neighbours.size ? ` · ${say("graphPart", { n: nodes.length })}` : "")),
      picture, caption, html("p.legend", legend.map((place) => html("span", dot(place), place)))),
    card("third", say("hubs"), paged(hubs, hubRow, 10)));
}
