"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const { frames } = data;
const PLAY_INTERVAL = 400;
const MARKS = ["difference", "retry", "doubt", "note"]; // the gravest first
const SIGNS = { "-1": "#", "-2": "?" };

let current = 0;
let timer = null;

const byId = (id) => document.getElementById(id);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const seconds = (value) => `${value.toFixed(2)} s`;
const indexOf = (number) => number - frames[0].number;

// Strings among the children become text, and never markup.
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS(byId("stage").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function leadsTo(index, element) {
  element.addEventListener("click", () => stepTo(index));
  return element;
}

function fillHeader() {
  for (const each of document.querySelectorAll("[data-label]")) each.textContent = data.labels[each.dataset.label];
  for (const each of document.querySelectorAll("[data-hint]")) each.title = data.labels[each.dataset.hint];
  for (const [label, value] of data.facts) {
    byId("facts").append(html("div", "", html("dt", "", label), html("dd", "", value)));
  }
  for (const { frame, message } of data.differences) {
    byId("differences").append(html("li", "", leadsTo(indexOf(frame), html("button", "", message))));
  }
  for (const caveat of data.caveats) byId("caveats").append(html("li", "", caveat));
}

function fillMarks() {
  frames.forEach((frame, index) => {
    const kind = MARKS.find((mark) => frame.notes.some(([each]) => each === mark));
    if (!kind) return;
    const mark = leadsTo(index, html("i", kind));
    mark.style.left = `${(100 * index) / Math.max(1, frames.length - 1)}%`;
    mark.title = frame.notes.map(([, text]) => text).join("\n");
    byId("marks").append(mark);
  });
}

function fillChart() {
  const totals = frames.map((frame) => sum(Object.values(frame.spent)));
  const total = sum(totals);
  byId("timing").hidden = !total;
  if (!total) return;
  for (const [phase, label] of Object.entries(data.phases)) {
    const spent = sum(frames.map((frame) => frame.spent[phase] ?? 0));
    if (!spent) continue;
    const share = html("i", phase);
    share.style.width = `${(100 * spent) / total}%`;
    byId("shares").append(share);
    const figures = `${seconds(spent)} · ${Math.round((100 * spent) / total)}%`;
    byId("legend").append(html("li", phase, label, html("small", "", figures)));
  }
  // One long wait would flatten every other bar, so the tallest are cut off.
  const sorted = totals.filter(Boolean).sort((a, b) => a - b);
  const ceiling = Math.min(sorted.at(-1), 6 * sorted[sorted.length >> 1]);
  byId("ceiling").textContent = seconds(ceiling);
  frames.forEach((frame, index) => {
    const bar = leadsTo(index, html("div", ""));
    bar.title = `${frame.heading}: ${seconds(totals[index])}`;
    for (const phase of Object.keys(data.phases).filter((each) => frame.spent[each])) {
      const part = html("i", phase);
      part.style.height = `${(100 * frame.spent[phase]) / Math.max(ceiling, totals[index])}%`;
      bar.append(part);
    }
    byId("bars").append(bar);
  });
}

// A frame's picture is its patches, over those of each frame back to the last whole one.
function drawPicture(index) {
  const first = frames.findLastIndex((frame, each) => frame.key && each <= index);
  const layers = frames.slice(first, index + 1).map((frame) => {
    const images = () => frame.patches.map(([x, y, width, height, href]) => svg("image", { x, y, width, height, href }));
    return (frame.layer ??= svg("g", {}, ...images()));
  });
  const picture = byId("picture");
  for (const layer of [...picture.children]) if (!layers.includes(layer)) layer.remove();
  picture.append(...layers.filter((layer) => !layer.isConnected));
  byId("stage").setAttribute("viewBox", `0 0 ${frames[index].size.join(" ")}`);
}

// The bot mostly looks at the board alone, so a score or a clock beside it may be out of date.
function veil({ size, view }) {
  const rectangle = ([x, y, width, height]) => `M${x},${y}h${width}v${height}h${-width}z`;
  return view ? [svg("path", { class: "veil", d: rectangle([0, 0, ...size]) + rectangle(view) })] : [];
}

function overlay(frame) {
  const { center: [x0, y0], pitch: [dx, dy], board } = frame.grid;
  const at = (row, col) => [x0 + col * dx, y0 + row * dy];
  const outline = ([row, col]) => `M${at(row - 0.5, col - 0.5)}h${dx}v${dy}h${-dx}z`;
  const cells = board.flatMap((kinds, row) => kinds.map((kind, col) => [row, col, kind]));
  const shapes = [];
  if (byId("show-grid").checked) shapes.push(svg("path", { class: "lines", d: cells.map(outline).join("") }));
  for (const cell of frame.doubted) shapes.push(svg("path", { class: "cell doubt", d: outline(cell) }));
  for (const cell of frame.different) shapes.push(svg("path", { class: "cell difference", d: outline(cell) }));
  for (const path of frame.paths.filter((each) => each.length > 1)) {
    const edge = ([row, col], next) => at(row + Math.sign(next[0] - row) / 2, col + Math.sign(next[1] - col) / 2);
    const corners = path.slice(1, -1).map((cell) => at(...cell));
    const line = [edge(path[0], path[1]), ...corners, edge(path.at(-1), path.at(-2))];
    const d = `M${line.join("L")}${outline(path[0])}${outline(path.at(-1))}`;
    shapes.push(svg("path", { class: "shadow", d }), svg("path", { class: frame.retried ? "move retry" : "move", d }));
  }
  for (const [row, col, kind] of byId("show-kinds").checked ? cells : []) {
    const [x, y] = at(row - 0.15, col - 0.42);
    if (kind) shapes.push(svg("text", { x, y, "font-size": 0.3 * dy }, `${SIGNS[kind] ?? kind}`));
  }
  return shapes;
}

function show(index) {
  byId("bars").children[current]?.classList.remove("current");
  current = Math.max(0, Math.min(frames.length - 1, index));
  byId("bars").children[current]?.classList.add("current");
  const frame = frames[current];
  drawPicture(current);
  byId("overlay").replaceChildren(...veil(frame), ...(frame.grid ? overlay(frame) : []));
  byId("slider").value = current;
  byId("heading").textContent = frame.heading;
  byId("clock").textContent = frame.time === null ? "" : seconds(frame.time);
  byId("caption").textContent = frame.caption;
  byId("notes").replaceChildren(...frame.notes.map(([kind, text]) => html("li", kind, text)));
}

function setPlaying(playing) {
  clearInterval(timer);
  const advance = () => (current < frames.length - 1 ? show(current + 1) : setPlaying(false));
  timer = playing ? setInterval(advance, PLAY_INTERVAL) : null;
  byId("play").classList.toggle("playing", playing);
}

function togglePlay() {
  if (!timer && current === frames.length - 1) show(0);
  setPlaying(!timer);
}

function stepTo(index) {
  setPlaying(false);
  show(index);
}

function onKey(event) {
  const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: frames.length - 1 }[event.key];
  const plays = event.key === " " && !event.target.matches("button, [type=checkbox]");
  if (event.altKey || event.ctrlKey || event.metaKey || (target === undefined && !plays)) return;
  event.preventDefault();
  if (plays) togglePlay();
  else stepTo(target);
}

function startPlayer() {
  byId("slider").max = frames.length - 1;
  byId("slider").addEventListener("input", (event) => stepTo(Number(event.target.value)));
  byId("previous").addEventListener("click", () => stepTo(current - 1));
  byId("next").addEventListener("click", () => stepTo(current + 1));
  byId("play").addEventListener("click", togglePlay);
  for (const id of ["show-grid", "show-kinds"]) byId(id).addEventListener("change", () => show(current));
  document.addEventListener("keydown", onKey);
  byId("veiled").hidden = !frames[0].view;
  fillMarks();
  show(indexOf(data.start));
}

fillHeader();
fillChart();
byId("player").hidden = !frames.length;
if (frames.length) startPlayer();
