// Draws `map`, the JSON form of the map, and `lines`, the source lines that it cites.
// Text from the analysed code only ever enters the page as text nodes.
"use strict";

const $ = (selector) => document.querySelector(selector);
const rows = map.paths;
const firstDrawn = 10;
const view = { shown: rows, drawn: firstDrawn, column: null, descending: false, picked: null };

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const plural = (n, one, many = one + "s") => `${n} ${n === 1 ? one : many}`;
const place = (note) => `${note.file}:${note.line}`;
const rulesOf = (row) => [...new Set(row.findings.map((i) => map.findings[i].rule))].join(", ");

// The table.

const limit = (fact) => (fact.state === "no" ? Infinity : fact.value ?? -1);
const textColumn = (title, text) => ({ title, text, key: text });
const factColumn = (title, field, key, alarming = () => true) => ({
  title,
  field,
  text: (row) => row[field].text,
  key: (row) => (key ? key(row[field]) : row[field].text),
  style: (row) => (row[field].state === "no" && alarming(row) ? "bad" : row[field].state),
  numeric: Boolean(key),
});
const columns = [
  textColumn("Dependency", (row) => row.dependency),
  textColumn("Entry point", (row) => row.entry.text),
  textColumn("Call", (row) => row.call.text),
  factColumn("Timeout", "timeout", limit),
  factColumn("Attempts", "attempts", limit),
  factColumn("Worst time", "time", limit),
  factColumn("Jitter", "jitter"),
  factColumn("Idempotent", "idempotency", null, (row) => row.retries.length > 0),
  factColumn("Breaker", "breaker", null, () => false),
  factColumn("Concurrency", "concurrency", limit),
  { title: "Findings", text: rulesOf, key: (row) => row.findings.length, style: () => "bad", numeric: true },
];

const tableRows = new Map(rows.map((row) => [row, html("tr",
  { tabindex: 0, click: () => pick(row), keydown: (event) => event.key === "Enter" && pick(row) },
  columns.map((c) => html("td", { class: c.style?.(row) ?? "" }, c.text(row))),
)]));

function sortBy(column) {
  view.descending = view.column === column ? !view.descending : Boolean(column.numeric);
  view.column = column;
  drawTable();
}

function drawTable() {
  const { column, descending } = view;
  const sorted = [...view.shown];
  if (column) {
    sorted.sort((a, b) => {
      const [x, y] = descending ? [column.key(b), column.key(a)] : [column.key(a), column.key(b)];
      return column.numeric ? (x > y) - (x < y) : x.localeCompare(y);
    });
  }
  columns.forEach((c, i) => $("thead tr").children[i].setAttribute("aria-sort", c !== column ? "none" : descending ? "descending" : "ascending"));
  $("tbody").replaceChildren(...sorted.map((row) => tableRows.get(row)));
  $("#listed").textContent = `${sorted.length} of ${rows.length}`;
}

const kinds = {
  all: () => true,
  findings: (row) => row.findings.length > 0,
  retried: (row) => row.retries.length > 0,
  unbounded: (row) => row.timeout.state === "no",
  undecided: (row) => row.undecided.length > 0,
};
const searchable = new Map(rows.map((row) => [row, [
  ...columns.map((c) => c.text(row)), row.protocol, ...row.retries.map((r) => r.name), ...row.stack.map((f) => `${f.text} ${place(f)}`),
].join(" ").toLowerCase()]));

function filter() {
  const words = $("#search").value.toLowerCase().split(/\s+/);
  const dependency = $("#dependency").value;
  view.shown = rows.filter((row) => kinds[$("#only").value](row) &&
    (!dependency || row.dependency === dependency) && words.every((word) => searchable.get(row).includes(word)));
  view.drawn = firstDrawn;
  drawTable();
  pick(view.shown.includes(view.picked) ? view.picked : null);
}

// The graph.

const nodeHeight = 38, mostChars = 30;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: "600 12px system-ui, sans-serif" });
const widthOf = (text) => Math.ceil(ruler.measureText(text).width);
const clip = (text) => (text.length > mostChars ? "…" + text.slice(1 - mostChars) : text);
const base = (note) => place(note).split("/").pop();

// stops lists the nodes of a row, each with the requests that arrive there. Rows
// share a node only if they go on alike, so each dependency is the root of a tree.
function stops(row) {
  let requests = { count: 1, open: "" };
  const list = [{ id: `entry ${row.entry.text} ${place(row.entry)}`, kind: "entry", name: row.entry.text, detail: base(row.entry) }];
  for (const layer of row.retries.filter((r) => r.stacks)) {
    const { value, state } = layer.attempts;
    const attempts = value ?? layer.attempts.text;
    list.push({
      id: `layer ${place(layer)} ${attempts}`, kind: layer.mesh ? "mesh" : "layer", requests,
      name: layer.name, detail: `${attempts} attempts`, place: place(layer),
    });
    requests = { count: requests.count * (value ?? 1), open: state === "no" || requests.open === "∞" ? "∞" : value ? requests.open : "n" };
  }
  list.push({ id: `dependency ${row.protocol} ${row.dependency}`, kind: "dependency", name: row.dependency, detail: row.protocol, requests });
  for (let i = list.length - 2; i >= 0; i--) list[i].id += " " + list[i + 1].id;
  return list;
}

const label = ({ count, open }) => "×" + (open === "∞" ? open : (count > 1 || !open ? count : "") + open);
const weight = ({ count, open }) => count * (open ? 10 : 1);
const heat = (requests) => (weight(requests) >= 10 ? "bad" : weight(requests) > 1 ? "warn" : "calm");

// layOut keeps, for each node and edge, the rows through it and the most requests.
function layOut(drawn) {
  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "RL", nodesep: 10, ranksep: 14, edgesep: 8, marginx: 12, marginy: 12 });
  const add = (part, row, requests) => {
    part.rows.push(row);
    if (requests && (!part.requests || weight(requests) > weight(part.requests))) part.requests = requests;
    return part;
  };
  for (const row of drawn) {
    stops(row).forEach((stop, i, all) => {
      const width = 20 + Math.max(widthOf(clip(stop.name)), widthOf(clip(stop.detail)));
      graph.setNode(stop.id, add(graph.node(stop.id) ?? { ...stop, width, height: nodeHeight, rows: [] }, row, stop.requests));
      if (i === 0) return;
      const edge = add(graph.edge(stop.id, all[i - 1].id) ?? { height: 14, labelpos: "c", rows: [] }, row, stop.requests);
      edge.width = 16 + widthOf(label(edge.requests));
      graph.setEdge(stop.id, all[i - 1].id, edge); // backwards, so that the dependencies line up
    });
  }
  // Without the reordering, nodes stay as they were added: the worst on top.
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });
  return graph;
}

function curve(points) {
  return points.map((p, i) => {
    const from = points[i - 1];
    return from ? `C${(from.x + p.x) / 2},${from.y} ${(from.x + p.x) / 2},${p.y} ${p.x},${p.y}` : `M${p.x},${p.y}`;
  }).join("");
}

function drawGraph() {
  const drawn = view.shown.slice(0, view.drawn);
  $("#drawn").textContent = drawn.length < view.shown.length ? `the worst ${drawn.length} of ${view.shown.length} paths` : "";
  $("#more").hidden = drawn.length === view.shown.length;
  if (view.picked && !drawn.includes(view.picked)) drawn.unshift(view.picked);
  if (drawn.length === 0) return $("#graph").replaceChildren(html("p", {}, "\u2003No call paths."));

  const graph = layOut(drawn);
  // A click on a part that several paths share picks each in turn.
  const group = (part, classes, ...children) => svg("g", {
    class: `${classes} ${part.requests ? heat(part.requests) : ""} ${part.rows.includes(view.picked) ? "picked" : ""}`,
    click: () => pick(part.rows[(part.rows.indexOf(view.picked) + 1) % part.rows.length]),
  }, children);
  const edges = graph.edges().map((e) => {
    const edge = graph.edge(e), from = graph.node(e.w), to = graph.node(e.v);
    const points = [{ x: from.x + from.width / 2, y: from.y }, { x: edge.x + edge.width / 4, y: from.y }, { x: to.x - to.width / 2, y: to.y }];
    return group(edge, "edge",
      svg("path", { d: curve(points), "stroke-width": Math.min(1 + Math.log2(weight(edge.requests)) / 1.5, 6) }),
      svg("text", { x: edge.x, y: from.y - 6, "text-anchor": "middle" }, label(edge.requests)));
  });
  const nodes = graph.nodes().map((id) => {
    const node = graph.node(id), x = node.x - node.width / 2, y = node.y - nodeHeight / 2;
    return group(node, `node ${node.kind}`,
      svg("title", {}, node.name, node.place && ` at ${node.place}`),
      svg("rect", { x, y, width: node.width, height: nodeHeight, rx: 6 }),
      svg("text", { x: x + 10, y: y + 16, class: "name" }, clip(node.name)),
      svg("text", { x: x + 10, y: y + 31, class: "detail" }, clip(node.detail)));
  });
  const { width, height } = graph.graph();
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, class: view.picked ? "picking" : "", role: "img", "aria-label": "Retry layers" }, edges, nodes);
  // It shrinks to fit, but scrolls before its text gets too small.
  Object.assign(picture.style, { maxWidth: `${width}px`, minWidth: `${width * 0.75}px` });
  $("#graph").replaceChildren(picture);
}

// The evidence.

function note(n, text = n.text) {
  const code = n.file && lines[n.file][n.line].trim();
  return html("div", { class: "note" }, text, " ", n.file && html("span", { class: "place" }, place(n)), code && html("pre", {}, code));
}

function finding(f) {
  return html("div", { class: "finding" },
    note(f, [html("b", {}, f.rule + (f.strict ? " (likely): " : ": ")), f.text]),
    html("details", {}, html("summary", {}, "Why, and what to do"), f.steps.map((step) => note(step)), html("p", {}, "Fix: " + f.advice)));
}

function evidence(row) {
  const section = (title, items) => (items.length > 0 ? [html("h3", {}, title), ...items] : []);
  const guards = columns.filter((c) => c.field && row[c.field].file);
  return [
    html("button", { type: "button", click: () => pick(null) }, "Close"),
    html("h2", {}, `${row.entry.text} → ${row.dependency}`),
    html("p", {}, `Attempts: ${row.attempts.text}. Worst time: ${row.time.text}.`),
    ...section("Findings", row.findings.map((i) => finding(map.findings[i]))),
    ...section("Retry layers", row.retries.map((r) => note(r, [r.text, r.attempts.setting && [", set by ", html("code", {}, r.attempts.setting)]]))),
    ...section("Services", row.hops.map((hop) => note(hop))),
    ...section("Guards", guards.map((c) => note(row[c.field], `${c.title}: ${c.text(row)}`))),
    ...section("Undecided", row.undecided.map((reason) => html("p", {}, reason))),
    ...section("Way to the call", row.stack.map((frame) => note(frame))),
    ...section("Also called at", row.also.map((call) => note(call))),
  ];
}

function pick(row) {
  tableRows.get(view.picked)?.classList.remove("picked");
  tableRows.get(row)?.classList.add("picked");
  view.picked = row;
  $("#evidence").hidden = !row;
  $("#evidence").replaceChildren(...(row ? evidence(row) : []));
  drawGraph();
}

function drawCoverage({ calls, decided, undecided, entryPoints, unfinished }) {
  fill($("#coverage"), {}, [
    html("h2", {}, "Coverage ", html("span", {}, `${decided} of ${plural(calls, "remote call")} decided`)),
    undecided.map((reason) => html("details", {},
      html("summary", {}, `${plural(reason.calls.length, "call")}: ${reason.text}`), reason.calls.map((call) => note(call)))),
    unfinished > 0 && html("p", {}, `${unfinished} of ${entryPoints} entry points reached the limit on work, so calls may be missing.`),
  ]);
}

const dependencies = [...new Set(rows.map((row) => row.dependency))];
$("#summary").textContent = [
  plural(dependencies.length, "dependency", "dependencies"), plural(rows.length, "call path"), plural(map.findings.length, "finding"),
].join(" · ");
$("#errors").append(...map.errors.map((e) => html("li", {}, `Not analysed: ${e.file ? place(e) + ": " : ""}${e.text}`)));
$("#dependency").append(...dependencies.sort().map((name) => html("option", { value: name }, name)));
$("thead tr").append(...columns.map((c) => html("th", {}, html("button", { type: "button", click: () => sortBy(c) }, c.title))));
$("#filters").addEventListener("input", filter);
$("#more").addEventListener("click", () => {
  view.drawn *= 2;
  drawGraph();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && pick(null));
drawCoverage(map.coverage);
filter();
