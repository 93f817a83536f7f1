// Connects the page's controls and pointer to the library in playground.cpp.
import { clearPath, drawCells, drawPath } from "./view.js";

const $ = (id) => document.getElementById(id);
const board = $("board");
const ends = [$("start"), $("goal")];
const spreadMs = 2500;
const restMs = 150;
const largestTracedAtOnce = 128;
const problems = {
  found: "",
  unreachable: "No path: nothing leads from the start to the goal.",
  invalid_start: "No path: the unit does not fit at the start.",
  invalid_goal: "No path: the unit does not fit at the goal.",
};

let wasm;
try {
  wasm = await loadLodestar();
} catch (error) {
  $("problem").textContent = "The library did not load. Build and serve this page with ./dev web.";
  throw error;
}

let size = 0;
let traceTimer = 0;
let animation = 0;
let drag = null; // what the pointer holds: an end's number, or -1 and the last cell painted

const unit = () => Number($("unit").value);
const inside = (n) => Math.max(0, Math.min(size - 1, n));
const milliseconds = (ms) => `${ms.toFixed(2)} ms`;

function stopShading() {
  clearTimeout(traceTimer);
  cancelAnimationFrame(animation);
}

/** Runs the query and redraws everything. */
function update() {
  const began = performance.now();
  stopShading();
  const address = wasm._solve(unit(), $("smoothing").selectedIndex);
  const [cost, expanded, work, time] = new Float64Array(wasm.HEAPU8.buffer, address, 4);
  const status = wasm.UTF8ToString(wasm._status_name());

  // Shading takes a second search, so on a large map it waits until the input rests.
  const shade = () => drawCells(wasm, size, wasm._trace());
  if ($("shade").checked && size <= largestTracedAtOnce) {
    shade();
  } else {
    drawCells(wasm, size, 0);
    if ($("shade").checked) traceTimer = setTimeout(shade, restMs);
  }
  drawPath(wasm, size, unit());
  ends.forEach((end, which) => {
    end.style.left = `${(100 * (wasm._end_x(which) + 0.5)) / size}%`;
    end.style.top = `${(100 * (wasm._end_y(which) + 0.5)) / size}%`;
  });

  $("problem").textContent = problems[status] ?? `No path: ${status}.`;
  $("cost").textContent = status === "found" ? cost.toFixed(2) : "No path";
  $("expanded").textContent = expanded.toLocaleString("en");
  $("work").textContent = work.toLocaleString("en");
  $("time").textContent = milliseconds(time);
  $("frame").textContent = milliseconds(performance.now() - began);
}

function choose() {
  $("heuristic").disabled = $("algorithm").value !== "A*";
  $("note").hidden = $("algorithm").value !== "Pathfinder";
  wasm._choose($("algorithm").selectedIndex, $("heuristic").selectedIndex);
  update();
}

function generate() {
  if (!$("seed").reportValidity()) return;
  size = Number($("size").value);
  wasm._generate($("generator").selectedIndex, size, $("seed").valueAsNumber);
  choose();
}

/** Replays the search in the order it expanded cells, then shows the path. */
function watch() {
  stopShading();
  clearPath();
  const total = wasm._trace();
  const began = performance.now();
  const step = () => {
    const done = Math.min(1, (performance.now() - began) / spreadMs);
    drawCells(wasm, size, Math.floor(done * total));
    if (done < 1) animation = requestAnimationFrame(step);
    else drawPath(wasm, size, unit());
  };
  step();
}

function cellUnder(event) {
  const box = board.getBoundingClientRect();
  const along = (offset, length) => Math.floor((offset / length) * size);
  return { x: along(event.clientX - box.left, box.width), y: along(event.clientY - box.top, box.height) };
}

/** Paints every cell between two, so that a fast stroke leaves no gap. */
function paint(from, to) {
  const cost = Number(document.querySelector("[name=tool]:checked").value);
  const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  for (let i = 0; i <= steps; ++i) {
    const between = (a, b) => Math.round(a + ((b - a) * i) / steps);
    wasm._paint(between(from.x, to.x), between(from.y, to.y), $("brush").valueAsNumber, cost);
  }
}

function follow(event) {
  if (!drag) return;
  const at = cellUnder(event);
  if (drag.end >= 0) wasm._move_end(drag.end, inside(at.x), inside(at.y));
  else paint(drag.last, at);
  drag.last = at;
  update();
}

board.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  board.setPointerCapture(event.pointerId);
  drag = { end: ends.indexOf(event.target), last: cellUnder(event) };
  if (drag.end < 0) follow(event);
});
board.addEventListener("pointermove", follow);
board.addEventListener("lostpointercapture", () => (drag = null));

ends.forEach((end, which) =>
  end.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    wasm._move_end(which, inside(wasm._end_x(which) + step[0]), inside(wasm._end_y(which) + step[1]));
    update();
  }),
);

for (const id of ["generator", "size", "seed"]) $(id).addEventListener("change", generate);
for (const id of ["algorithm", "heuristic"]) $(id).addEventListener("change", choose);
for (const id of ["unit", "smoothing", "shade"]) $(id).addEventListener("change", update);
$("another").addEventListener("click", () => {
  $("seed").value = ($("seed").valueAsNumber + 1) >>> 0;
  generate();
});
$("watch").addEventListener("click", watch);
addEventListener("resize", () => drawPath(wasm, size, unit()));
generate();
