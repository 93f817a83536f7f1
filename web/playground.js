// Keeps the playground's scene, and connects it to the controls, the gestures, the address and the library.
import { AddressError, writeAddress } from "./address.js";
import {
  $, brush, isShaded, mapSettings, opening, searchSettings, settingsInAddress, showSettings, suitAlgorithm,
} from "./controls.js";
import { Drawing } from "./drawing.js";
import { listenForGestures } from "./gestures.js";
import { loadLibrary } from "./library.js";
import { notify, report, showVerdict } from "./report.js";
import { drawCells, drawOverlay, markers, placeMarkers } from "./view.js";

const spreadMs = 2500;
const restMs = 150;
const largestTracedAtOnce = 128;

const library = await loadLibrary().catch((error) => {
  $("problem").textContent = "The library did not load. Build and serve this page with ./dev web.";
  throw error;
});

let map = null; // the generator, size and seed, and the ends that the library suggests for them
let drawing = null;
let ends = [];
let answer = null;
let layouts = []; // each layout that can be gone back to, and last the present one
let traceTimer = 0;
let animation = 0;

const size = () => Number(map.settings.size);
const unit = () => Number($("unit").value);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const showCells = (traced) => drawCells(library.render(size(), traced));

/** Returns all that Undo restores: the map, the ends and the drawing, but not how it is searched. */
const layout = () => ({ ...map.settings, start: ends[0], goal: ends[1], drawn: String(drawing) });

function stopShading() {
  clearTimeout(traceTimer);
  cancelAnimationFrame(animation);
}

/** Runs the query and redraws everything. */
function update() {
  const began = performance.now();
  stopShading();
  const route = library.solve(ends);
  const isFound = route.status === "found";
  answer = {
    route,
    smoothed: isFound && $("smoothing").value !== "none" ? library.smooth($("smoothing").selectedIndex) : null,
    shortest: isFound && !route.isShortest ? library.solveExactly() : null,
  };

  // Shading takes another search, so on a large map it waits until the input rests.
  const shade = () => showCells(library.trace());
  if (isShaded() && size() <= largestTracedAtOnce) {
    shade();
  } else {
    showCells(0);
    if (isShaded()) traceTimer = setTimeout(shade, restMs);
  }
  drawOverlay(answer, size(), unit());
  placeMarkers(ends, route.bodies, size(), unit());
  notify("");
  report(answer, searchSettings(), began);
}

function chooseSearch() {
  suitAlgorithm();
  library.choose($("algorithm").selectedIndex, $("heuristic").selectedIndex, unit());
  update();
}

/** Shows a layout, with any search settings that it has. Without ends, it gets those that suit its map. */
function load(wanted) {
  showSettings(wanted);
  const settings = mapSettings();
  if (!same(settings, map?.settings)) {
    map = { settings, ends: library.generate($("generator").selectedIndex, Number(settings.size), settings.seed) };
    drawing = new Drawing(size(), library.drawCell);
  }
  drawing.load(wanted.drawn ?? "");
  ends = [wanted.start ?? map.ends[0], wanted.goal ?? map.ends[1]];
  chooseSearch();
}

/** Ends an edit: it becomes a step for Undo, and goes into the address. */
function commit() {
  const present = layout();
  if (!same(present, layouts.at(-1))) layouts.push(present);
  $("undo").disabled = layouts.length < 2;
  writeAddress({ ...searchSettings(), ...present });
}

function undo() {
  if (layouts.length < 2) return;
  layouts.pop();
  load(layouts.at(-1));
  commit();
}

/** Makes the map that the controls ask for. A bad seed is refused, and the present one takes its place. */
function changeMap() {
  let refusal = "";
  try {
    mapSettings();
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    refusal = `The seed must be ${error.message}, so it stays at ${map.settings.seed}.`;
    showSettings({ seed: map.settings.seed });
  }
  if (!same(mapSettings(), map.settings)) {
    load({});
    commit();
  }
  if (refusal) notify(refusal);
}

function openAddress() {
  try {
    load(settingsInAddress());
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    load(opening);
    notify(`The address could not be read, so this is the opening map: ${error.message}.`);
  }
  layouts = [layout()];
  $("undo").disabled = true;
}

/** Replays the search in the order it expanded cells, then shows the path. */
function watch() {
  stopShading();
  drawOverlay(answer, size(), unit(), false);
  $("verdict").textContent = "The search is spreading.";
  const total = library.trace();
  const began = performance.now();
  const step = () => {
    const done = Math.min(1, (performance.now() - began) / spreadMs);
    showCells(Math.floor(done * total));
    if (done < 1) {
      animation = requestAnimationFrame(step);
    } else {
      drawOverlay(answer, size(), unit());
      showVerdict(answer, searchSettings());
    }
  };
  step();
}

listenForGestures($("board"), markers, {
  size,
  commit,
  revert: () => load(layouts.at(-1)),
  endAt: (end) => ends[end],
  moveEnd(end, cell) {
    ends[end] = cell.map((along) => Math.max(0, Math.min(size() - 1, along)));
    update();
  },
  paint(from, to) {
    const { radius, ink } = brush();
    drawing.stroke(from, to, radius, ink, ends);
    update();
  },
});

for (const id of ["generator", "size", "seed"]) $(id).addEventListener("change", changeMap);
for (const id of Object.keys(searchSettings())) {
  $(id).addEventListener("change", () => {
    chooseSearch();
    commit();
  });
}

// "New map" takes the seed that has just been typed, and otherwise the next one.
let isSeedTyped = false;
$("seed").addEventListener("input", () => (isSeedTyped = true));
$("seed").addEventListener("keydown", (event) => event.key === "Enter" && (isSeedTyped = false));
addEventListener("click", () => (isSeedTyped = false));
$("another").addEventListener("click", () => {
  if (!isSeedTyped) showSettings({ seed: (map.settings.seed + 1) >>> 0 });
  changeMap();
});

$("undo").addEventListener("click", undo);
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || event.target === $("seed")) return;
  event.preventDefault();
  if (!event.repeat) undo();
});
$("watch").addEventListener("click", watch);
addEventListener("resize", () => drawOverlay(answer, size(), unit()));
addEventListener("hashchange", openAddress);
openAddress();
