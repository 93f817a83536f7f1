// The page's controls, and the settings that they and the address stand for. A setting has its control's id as a name.
import { numbers, oneOf, readAddress, wholeNumber } from "./address.js";
import { decodeDrawing, inks } from "./drawing.js";

export const $ = (id) => document.getElementById(id);

const lists = ["generator", "size", "algorithm", "heuristic", "unit", "smoothing"];
const readSeed = wholeNumber(0, 2 ** 32 - 1);

export const brush = () => ({
  radius: $("brush").valueAsNumber,
  ink: inks.indexOf(document.querySelector("[name=tool]:checked").value),
});

export const searchSettings = () => ({
  algorithm: $("algorithm").value,
  heuristic: $("heuristic").value,
  unit: $("unit").value,
  smoothing: $("smoothing").value,
  shade: $("shade").checked ? "on" : "off",
});

/** Returns the map that the controls describe, or throws an AddressError that says what the seed must be. */
export const mapSettings = () => ({
  generator: $("generator").value,
  size: $("size").value,
  seed: readSeed($("seed").value),
});

export const isShaded = () => $("shade").checked && !$("shade").disabled;

/** Disables the controls that the chosen algorithm has no use for, and says what its shading means. */
export function suitAlgorithm() {
  const algorithm = $("algorithm").value;
  const isIndexed = algorithm === "index" || algorithm === "near";
  $("heuristic").disabled = algorithm !== "astar";
  $("shade").disabled = $("watch").disabled = isIndexed;
  $("note").hidden = !isIndexed && algorithm !== "pathfinder";
  $("note").textContent = isIndexed
    ? "A search of the index cannot be observed, so there is nothing to shade or watch."
    : "The shading shows a cell-by-cell search. The figures are for the real one, which jumps over most of those cells.";
}

/** Sets the controls that the settings name. */
export function showSettings(settings) {
  for (const id of [...lists, "seed"]) if (id in settings) $(id).value = settings[id];
  if ("shade" in settings) $("shade").checked = settings.shade === "on";
}

/** The settings of the page as it opens. */
export const opening = { ...mapSettings(), ...searchSettings() };

/** Returns the opening settings with those of the address over them, or throws an AddressError. */
export function settingsInAddress() {
  const optionsOf = (id) => Array.from($(id).options, (option) => option.value);
  const readCell = (size) => numbers(2, 0, size - 1, { whole: true });
  const readers = {
    ...Object.fromEntries(lists.map((id) => [id, oneOf(optionsOf(id))])),
    seed: readSeed,
    shade: oneOf(["on", "off"]),
    start: String,
    goal: String,
    drawn: String,
  };
  // The ends and the drawing can be checked only once the map's size is known.
  const size = Number(readAddress(readers).size ?? opening.size);
  const settings = { ...opening, ...readAddress({ ...readers, start: readCell(size), goal: readCell(size) }) };
  decodeDrawing(settings.drawn ?? "", size);
  return settings;
}
