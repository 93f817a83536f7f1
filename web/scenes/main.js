// Runs the scene that the address names, and connects it to the page: controls, undo, messages and the clock.
//
// A scene's class has its `side` and its `settings`. It is made from a `state` with one value for each setting, and an
// edit replaces a value and never changes one in place. It has these members:
//   handles            what can be dragged; see stage.js
//   press(tool, at)    begins a gesture, and may return its `move(to)` and `release(at)`
//   update()           brings the library up to date with the state
//   advance(seconds)   lets time pass, and returns whether anything moved
//   draw(pen)          draws the board
//   report(tool)       returns its `figures`, and a sentence as `trouble` or else as `news`
//   refusal            says why the last edit was not made
// It may also have `work()` for a search that goes on in every frame, `record()` to note in the state what has moved
// since the last edit, and `command(name)` for its buttons.
import { AddressError, oneOf, readAddress, writeAddress } from "../address.js";
import { Car } from "./car.js";
import { Crowd } from "./crowd.js";
import { Fleet } from "./fleet.js";
import { Mesh } from "./mesh.js";
import { Pen } from "./pen.js";
import { controlSetting } from "./settings.js";
import { Stage } from "./stage.js";

const $ = (id) => document.getElementById(id);
const kinds = new Map([["crowd", Crowd], ["mesh", Mesh], ["car", Car], ["fleet", Fleet]]);
const longestFrame = 0.1; // seconds; a slow device runs a scene slowly, and does not fall ever further behind
const addressDelayMs = 150;

export let scene;
let name, settings, state;
let addressFault = "";
let addressTimer = 0;
let earlierStates = [];
let stateBeforeEdit = null;
let isPaused = false;
let isStale = true;

const controls = () => [...$("settings").querySelectorAll("input")];
const tool = () => $("choices").querySelector(":checked").value;
const eachSetting = (make) => Object.fromEntries(Object.entries(settings).map(([key, setting]) => [key, make(setting, key)]));

/** Returns the text of each setting, which is empty where it has its initial value. */
const textsOf = (values) =>
  eachSetting(({ write, initial }, key) => (write(values[key]) === write(initial) ? "" : write(values[key])));

function showText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function show() {
  const report = scene.report(tool());
  const trouble = addressFault || scene.refusal || report.trouble;
  showText("status", trouble || report.news);
  $("status").classList.toggle("trouble", Boolean(trouble));
  showText("figures", report.figures);
  for (const input of controls()) {
    if (input.type === "checkbox") input.checked = state[input.name];
    else input.value = input.nextElementSibling.value = state[input.name];
  }
  $("undo").disabled = earlierStates.length === 0;
  showText("pause", isPaused ? "Play" : "Pause");
  stage.placeHandles();
  isStale = true;
}

function share() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => writeAddress({ scene: name, ...textsOf(state) }), addressDelayMs);
}

const editor = {
  press: (at) => scene.press(tool(), at),
  begin() {
    if (stateBeforeEdit) return;
    clearTimeout(addressTimer); // the address never holds half of an edit
    addressFault = scene.refusal = "";
    scene.record?.();
    stateBeforeEdit = { ...state };
  },
  change() {
    scene.update();
    show();
  },
  finish() {
    if (stateBeforeEdit && JSON.stringify(state) !== JSON.stringify(stateBeforeEdit)) earlierStates.push(stateBeforeEdit);
    stateBeforeEdit = null;
    editor.change();
    scene.record?.();
    share();
  },
  cancel() {
    Object.assign(state, stateBeforeEdit);
    editor.finish();
  },
};
const stage = new Stage($("stage"), editor);

function undo() {
  if (stage.isDragging || earlierStates.length === 0) return;
  scene.refusal = "";
  Object.assign(state, earlierStates.pop());
  editor.finish();
}

function replay() {
  const Kind = kinds.get(name);
  scene = new Kind(state);
  stage.open(Kind.side, scene.handles);
  stateBeforeEdit = null;
  isPaused = false;
  editor.change();
}

function openAddress() {
  clearTimeout(addressTimer);
  const asked = new URLSearchParams(location.hash.slice(1)).get("scene");
  name = kinds.has(asked) ? asked : "crowd";
  const [explanation, choices, inputs] = $(name).content.cloneNode(true).children;
  $("explanation").textContent = explanation.textContent;
  $("choices").replaceChildren(...choices.children);
  $("settings").replaceChildren(...inputs.children);
  for (const tab of $("tabs").children) tab.ariaCurrent = tab.hash === `#scene=${name}` ? "page" : null;

  settings = { ...Object.fromEntries(controls().map((input) => [input.name, controlSetting(input)])), ...kinds.get(name).settings };
  state = eachSetting(({ initial }) => initial);
  addressFault = "";
  try {
    const given = readAddress({ scene: oneOf([...kinds.keys()]), ...eachSetting(({ read }) => read) });
    state = eachSetting(({ initial }, key) => given[key] ?? initial);
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    addressFault = `This address is not valid: ${error.message}. The opening scene is shown instead.`;
  }
  earlierStates = [];
  replay();
}

let lastFrameMs = 0;
function frame(nowMs) {
  requestAnimationFrame(frame);
  const seconds = Math.min((nowMs - lastFrameMs) / 1000, longestFrame);
  lastFrameMs = nowMs;
  const hasWorked = scene.work?.();
  if ((!isPaused && scene.advance(seconds)) || hasWorked) show();
  if (isStale) scene.draw(new Pen($("picture"), scene.constructor.side));
  isStale = false;
}

$("settings").addEventListener("input", ({ target }) => {
  editor.begin();
  state[target.name] = target.type === "checkbox" ? target.checked : Number(target.value);
  editor.change();
});
$("settings").addEventListener("change", editor.finish);
$("settings").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  editor.begin();
  scene.command(target.value);
  editor.finish();
});
$("choices").addEventListener("change", () => {
  scene.refusal = "";
  show();
});
$("pause").addEventListener("click", () => {
  isPaused = !isPaused;
  show();
});
$("replay").addEventListener("click", replay);
$("undo").addEventListener("click", undo);
addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && undo());
addEventListener("resize", () => (isStale = true));
addEventListener("hashchange", openAddress);

openAddress();
requestAnimationFrame(frame);
