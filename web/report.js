// The figures above the board and the sentences below it.
import { $ } from "./controls.js";

const count = (number) => number.toLocaleString("en");
const milliseconds = (time) => `${time.toFixed(2)} ms`;

const whyInexact = {
  bfs: "BFS counts steps, not costs",
  near: "the index plans through portals",
  manhattan: "Manhattan overestimates diagonals",
  weighted: "the heuristic has a weight",
};

function problemWith({ status, bodies }, unit) {
  if (status === "found") return "";
  const cramped = ["the start", "the goal"].filter((_, end) => !bodies[end].fits).join(" or at ");
  const who = unit > 1 ? `a unit of size ${unit}` : "the unit";
  if (cramped) return `No path: ${who} does not fit at ${cramped}.`;
  if (status !== "unreachable") return `No path: ${status}.`;
  return `No path: nothing ${unit > 1 ? `wide enough for ${who} ` : ""}leads from the start to the goal.`;
}

function verdictOn({ route, shortest }, { algorithm, heuristic }) {
  if (route.status !== "found") return "";
  if (route.isShortest) {
    return algorithm === "near"
      ? "This is the shortest path. Between near ends or over plain ground, the index prefers an exact search."
      : "This is the shortest path.";
  }
  const excess = 100 * (route.cost / shortest.cost - 1);
  const comparison = excess > 1e-9 ? `${excess < 0.05 ? "under 0.1" : excess.toFixed(1)}% more than` : "the same as";
  return (
    `Inexact: ${whyInexact[algorithm === "astar" ? heuristic : algorithm]}. It costs ${comparison} the dashed shortest ` +
    `path (${shortest.cost.toFixed(2)}; ${count(shortest.expanded)} expanded in ${milliseconds(shortest.time)}).`
  );
}

/** Says whether the path is the shortest, and if not, why not. */
export function showVerdict(answer, settings) {
  $("verdict").textContent = verdictOn(answer, settings);
}

/** Shows what a query gave. `began` is when the work on this frame started. */
export function report(answer, settings, began) {
  const { route, smoothed } = answer;
  const isFound = route.status === "found";
  $("problem").textContent = problemWith(route, Number(settings.unit));
  showVerdict(answer, settings);
  $("cost").textContent = isFound ? route.cost.toFixed(2) : "No path";
  $("inexact").hidden = !isFound || route.isShortest;
  $("smoothed").textContent = smoothed?.cost.toFixed(2) ?? "–";
  $("expanded").textContent = count(route.expanded);
  $("work").textContent = count(route.work);
  $("time").textContent = milliseconds(route.time);
  $("frame").textContent = milliseconds(performance.now() - began);
}

/** Says that some input was refused, until it is called again. */
export function notify(text) {
  $("notice").textContent = text;
}
