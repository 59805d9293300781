"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const tables = data.tables ?? [];
const byId = (id) => document.getElementById(id);

// A string child becomes a text node, so nothing from a log is ever read as markup.
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function linkTo(entry, className, ...children) {
  const link = make("a", className, ...children);
  link.href = `#${entry.address}`;
  link.dataset.entry = entry.id;
  return link;
}

function place(bar, item, start, end) {
  const length = Math.max(end - start, 1);
  bar.style.left = `${(100 * (item.start - start)) / length}%`;
  bar.style.width = `${(100 * (item.end - item.start)) / length}%`;
  return bar;
}

const extent = (items) => items.reduce(([start, end], item) => [Math.min(start, item.start), Math.max(end, item.end)], [Infinity, 0]);
const clock = (ms) => new Date(ms + data.offset).toISOString().replace("T", " ");

// The filters.

function passing() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const [table, outcome] = [byId("table").value, byId("outcome").value];
  const [withMetadata, onlyTroubled] = [byId("with-metadata").checked, byId("only-troubled").checked];
  return data.entries.filter((entry) => {
    if ((entry.metadata && !withMetadata) || (onlyTroubled && !entry.troubled)) return false;
    if ((table && entry.table !== Number(table)) || (outcome && entry.outcome !== outcome)) return false;
    const { name, path } = tables[entry.table];
    const causes = (entry.remarks ?? []).map((remark) => remark.cause);
    const text = [name, path, entry.action, entry.operation, entry.instant, entry.outcome, entry.trace, ...causes].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

let shown = [];

// The timeline.

const ROW_HEIGHT = 24;
const MOST_ROWS = 12;
const NARROWEST_BAR = 7;
// Zooming ends at a hundred pixels a second, or before the widest box that browsers lay out.
const FINEST_MS = 10;
const MOST_PIXELS = 16_000_000;
const TICK_GAP = 130;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400, 604800, 2592000];
const timed = data.entries.filter((entry) => entry.start > 0);
const [firstTime, lastTime] = extent(timed);
const margin = Math.max((lastTime - firstTime) / 100, 500);
const period = [firstTime - margin, lastTime + margin];
let zoom = 1;

function drawLane(name, entries) {
  const lane = make("div", "lane");
  const rowEnds = [];
  const narrowest = (NARROWEST_BAR * (period[1] - period[0])) / byId("lanes").clientWidth;
  for (const entry of entries) {
    let row = rowEnds.findIndex((end) => end <= entry.start);
    if (row < 0) row = rowEnds.length < MOST_ROWS ? rowEnds.length : rowEnds.indexOf(Math.min(...rowEnds));
    rowEnds[row] = Math.max(rowEnds[row] ?? 0, entry.end, entry.start + narrowest);
    const bar = linkTo(entry, `bar ${entry.tone}`, make("span", "", entry.operation ?? entry.action));
    bar.classList.toggle("service", Boolean(entry.service));
    bar.title = `${entry.action} ${entry.instant}: ${entry.outcome} ${entry.took ?? ""}`;
    bar.tabIndex = -1;
    bar.style.top = `${7 + row * ROW_HEIGHT}px`;
    lane.append(place(bar, entry, ...period));
  }
  const label = make("div", "", name);
  byId("names").append(label);
  lane.style.height = label.style.height = `${Math.max(rowEnds.length * ROW_HEIGHT + 11, label.offsetHeight + 6)}px`;
  byId("lanes").append(lane);
}

function drawTimeline() {
  byId("names").replaceChildren();
  byId("lanes").replaceChildren(Object.assign(make("div", ""), { id: "ticks" }));
  tables.forEach((table, index) => {
    for (const metadata of byId("with-metadata").checked ? [false, true] : [false]) {
      const entries = shown.filter((entry) => entry.start > 0 && entry.table === index && Boolean(entry.metadata) === metadata);
      if (entries.length > 0) drawLane(metadata ? `${table.name} (metadata)` : table.name, entries);
    }
  });
  drawTicks();
}

// Only the ticks in sight are drawn, since a zoomed timeline can have tens of thousands.
function drawTicks() {
  const [start, end] = period;
  const { scrollLeft, clientWidth } = byId("viewport");
  const perPixel = (end - start) / Math.max(byId("lanes").clientWidth, TICK_GAP);
  const [left, right] = [Math.max(scrollLeft - TICK_GAP, 0), scrollLeft + clientWidth].map((pixels) => start + pixels * perPixel);
  const wanted = TICK_GAP * perPixel;
  const step = 1000 * (TICK_SECONDS.find((seconds) => seconds * 1000 >= wanted) ?? Math.ceil(wanted / 1000));
  const overnight = clock(start).slice(0, 10) !== clock(end).slice(0, 10);
  const ticks = [];
  for (let time = Math.ceil((left + data.offset) / step) * step - data.offset; time < right; time += step) {
    const tick = make("div", "tick", make("span", "", clock(time).slice(overnight ? 5 : 11, step < 60000 ? 19 : 16)));
    tick.style.left = `${(100 * (time - start)) / (end - start)}%`;
    ticks.push(tick);
  }
  byId("ticks").replaceChildren(...ticks);
}

// Zooming keeps the selected bar in place if it is in sight, and otherwise the middle.
function setZoom(level) {
  const viewport = byId("viewport");
  const bar = document.querySelector(".lane [aria-current]");
  const fromEdge = bar ? bar.offsetLeft - viewport.scrollLeft : -1;
  const inSight = fromEdge >= 0 && fromEdge <= viewport.clientWidth;
  const anchor = inSight ? fromEdge : viewport.clientWidth / 2;
  const share = inSight ? parseFloat(bar.style.left) / 100 : (viewport.scrollLeft + anchor) / byId("lanes").clientWidth;
  zoom = level;
  byId("lanes").style.width = `${zoom * 100}%`;
  byId("zoom-out").disabled = zoom === 1;
  const pixels = byId("lanes").clientWidth;
  byId("zoom-in").disabled = (period[1] - period[0]) / pixels < FINEST_MS || 2 * pixels > MOST_PIXELS;
  drawTimeline();
  markSelection();
  viewport.scrollLeft = share * byId("lanes").clientWidth - anchor;
  drawTicks();
}

function centreSelection() {
  const bar = document.querySelector(".lane [aria-current]");
  const viewport = byId("viewport");
  if (!bar) return;
  viewport.scrollLeft = bar.offsetLeft - Math.max(viewport.clientWidth - bar.offsetWidth, 0) / 2;
  const chart = viewport.parentElement;
  chart.scrollTop = bar.parentElement.offsetTop + bar.offsetTop - chart.clientHeight / 2;
}

// The list.

function drawList() {
  const rows = document.createDocumentFragment();
  const duration = (entry) => (entry.start > 0 ? entry.end - entry.start : 0);
  for (const entry of byId("order").value ? shown.toSorted((a, b) => duration(b) - duration(a)) : shown) {
    const title = [tables[entry.table].name, entry.action, entry.operation].filter(Boolean).join(" · ");
    const row = linkTo(entry, "",
      make("span", `badge ${entry.tone}`, entry.outcome),
      make("div", "", make("span", "", title), make("code", "quiet", entry.instant)),
      make("div", "quiet", make("span", "", entry.start > 0 && clock(entry.start).slice(11, 19)), make("span", "", entry.took)));
    row.title = title;
    rows.append(row);
  }
  byId("list").replaceChildren(rows.hasChildNodes() ? rows : make("p", "quiet", "No instant matches."));
}

// One instant.

// withLinks makes each instant time in a sentence lead to that instant of the same table.
function withLinks(text, from) {
  return text.split(/(\d{14,20})/).map((part, index) => {
    const named = (entry) => entry.instant === part && entry.table === from.table && entry.metadata === from.metadata;
    const target = index % 2 === 1 && data.entries.find(named);
    return target ? linkTo(target, "", part) : part;
  });
}

function drawRemark(remark, entry) {
  return make("div", "remark",
    make("p", remark.tone, ...withLinks(remark.text, entry)),
    remark.cause && make("pre", "cause", remark.cause),
    remark.stack && make("details", "", make("summary", "", "Stack trace"), make("pre", "", remark.stack)));
}

function drawWaterfall(spans) {
  const covered = extent(spans.filter((span) => span.kind !== "later"));
  return spans.map((span) => {
    const name = make("div", span.kind === "failed" ? "name bad" : "name", span.name, make("span", "quiet", span.detail));
    name.style.paddingLeft = `${span.depth * 14}px`;
    const row = make("div", "span", name, make("div", "took", span.took),
      make("div", "track", span.kind === "later" ? "→" : place(make("div", `bar ${span.kind}`), span, ...covered)));
    row.title = `${span.name} ${span.detail ?? ""}\n${clock(span.start).slice(0, 23)}`;
    return row;
  });
}

function drawLine(line) {
  const [first, ...rest] = line.text.split("\n");
  return [
    make("pre", line.tone, make("span", "quiet", line.header), " ", first),
    rest.length > 0 && make("details", "", make("summary", "", "More lines"), make("pre", "", rest.join("\n"))),
  ];
}

function drawDetail(entry) {
  if (!entry) {
    const lost = location.hash && !addressed();
    byId("detail").replaceChildren(make("p", "notice", lost ? "This page has no instant with that address." : "No instant matches."));
    return;
  }
  const table = tables[entry.table];
  const about = [table.path, entry.operation, entry.start > 0 && clock(entry.start).slice(0, 19), entry.took, `trace ${entry.trace}`];
  byId("detail").replaceChildren(
    make("div", "title", make("span", `badge ${entry.tone}`, entry.outcome), make("b", "", `${table.name} ${entry.action}`), make("code", "", entry.instant)),
    make("p", "about quiet", about.filter(Boolean).join(" · ")),
    ...(entry.remarks ?? []).map((remark) => drawRemark(remark, entry)),
    ...(entry.spans ? [make("h3", "", "Waterfall"), ...drawWaterfall(entry.spans)] : []),
    ...(entry.lines ? [make("h3", "", "Log lines"), make("div", "lines", ...entry.lines.flatMap(drawLine))] : []));
}

// The page's address says which instant is shown, so that a link to it can be shared.

// Earlier pages used a row number. A log may give the action that an earlier page lacked.
function addressed() {
  const address = location.hash.slice(1);
  if (/^\d+$/.test(address)) return data.entries[Number(address)];
  const wanted = new URLSearchParams(address);
  const agrees = (...keys) => (entry) => keys.every((key) => new URLSearchParams(entry.address).get(key) === wanted.get(key));
  const same = data.entries.filter(agrees("instant", "table", "metadata", "trace"));
  return same.find(agrees("action")) ?? same[0];
}

function selected() {
  const named = addressed();
  if (location.hash && (!named || shown.includes(named))) return named;
  const latest = (test) => shown.findLast((entry) => !entry.metadata && test(entry));
  return latest((entry) => entry.tone === "bad" && entry.spans) ?? latest((entry) => entry.troubled) ?? latest(() => true) ?? shown[0];
}

function markSelection() {
  for (const link of document.querySelectorAll("[aria-current]")) link.removeAttribute("aria-current");
  for (const link of document.querySelectorAll(`[data-entry="${selected()?.id}"]`)) link.setAttribute("aria-current", "true");
  const list = byId("list");
  const row = list.querySelector("[aria-current]");
  if (row && (row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight)) {
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
}

function showSelection() {
  drawDetail(selected());
  markSelection();
  centreSelection();
}

function redraw() {
  shown = passing();
  drawTimeline();
  drawList();
  showSelection();
}

// A link wins over the filters that hide its instant.
function followAddress() {
  const entry = addressed();
  if (entry && !shown.includes(entry)) {
    for (const filter of ["search", "table", "outcome"]) byId(filter).value = "";
    byId("only-troubled").checked = false;
    byId("with-metadata").checked ||= Boolean(entry.metadata);
    redraw();
  }
  showSelection();
  byId("detail").focus({ preventScroll: true });
  const { top } = byId("detail").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("detail").scrollIntoView();
}

for (const table of tables.filter((table) => table.facts)) {
  byId("tables").hidden = false;
  byId("tables").append(make("div", "", make("b", "", table.name), " ", make("code", "quiet", table.path), ...table.facts.map((fact) => make("p", "", fact))));
}

if (data.entries.length > 0) {
  byId("timeline").hidden = timed.length === 0;
  byId("browser").hidden = false;
  byId("with-metadata").checked = data.entries.every((entry) => entry.metadata);
  tables.forEach((table, index) => byId("table").append(new Option(table.path || table.name, index)));
  for (const outcome of new Set(data.entries.map((entry) => entry.outcome))) byId("outcome").append(new Option(outcome));
  for (const filter of ["search", "only-troubled", "with-metadata", "table", "outcome", "order"]) byId(filter).addEventListener("input", redraw);
  byId("zoom-in").addEventListener("click", () => setZoom(zoom * 2));
  byId("zoom-out").addEventListener("click", () => setZoom(zoom / 2));
  addEventListener("resize", () => setZoom(zoom));
  byId("viewport").addEventListener("scroll", drawTicks);
  byId("viewport").parentElement.addEventListener("scroll", ({ target }) => target.style.setProperty("--scrolled", `${target.scrollTop}px`));
  addEventListener("hashchange", followAddress);
  addEventListener("click", ({ target }) => {
    if (target.closest("a")?.hash === location.hash) followAddress();
  });
  // After Back, the browser refills the controls without an event.
  addEventListener("pageshow", () => setTimeout(() => {
    if (passing().length !== shown.length || byId("order").value) redraw();
  }));
  redraw();
  setZoom(1);
  if (location.hash) followAddress();
}
