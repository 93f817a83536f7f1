// The board's pointer and its handles: the round buttons that are dragged, or moved by the arrow keys.
import { clamp, hundredths } from "./geometry.js";

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const keyStep = 0.5;

/** A handle for a setting that begins with a point. */
export const handleOf = (state, name, looks) => ({
  id: name,
  ...looks,
  position: () => state[name],
  move: (to) => (state[name] = [...to, ...state[name].slice(2)]),
});

export class Stage {
  #side = 1;
  #handles = new Map();
  #drag = null;

  /** The editor is told when an edit is to `begin`, `change`, `finish` or `cancel`. Its `press` returns a gesture. */
  constructor(element, editor) {
    Object.assign(this, { element, editor });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#cancel());
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  get isDragging() {
    return this.#drag !== null;
  }

  /** Shows the handles of a scene that is `side` across. */
  open(side, handles) {
    for (const button of this.#handles.keys()) button.remove();
    this.#side = side;
    this.#drag = null;
    this.#handles = new Map();
    for (const handle of handles) {
      const button = this.element.appendChild(document.createElement("button"));
      Object.assign(button, { id: handle.id, className: "handle", textContent: handle.text });
      button.setAttribute("aria-label", `${handle.label}: drag it, or use the arrow keys`);
      button.style.background = handle.colour;
      this.#handles.set(button, handle);
    }
  }

  placeHandles() {
    for (const [{ style }, handle] of this.#handles) {
      [style.left, style.top] = this.#shown(handle).map((at) => `${(100 * at) / this.#side}%`);
      style.rotate = `${handle.degrees?.() ?? 0}deg`;
    }
  }

  #onBoard = ([x, y]) => [x, y].map((at) => hundredths(clamp(at, 0, this.#side)));
  #shown = (handle) => this.#onBoard(handle.position());

  #pointOf({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top].map((at) => (at * this.#side) / width);
  }

  #press(event) {
    if (!event.isPrimary) return this.#cancel(); // two fingers are a pinch, and the first was not drawing
    if (event.button !== 0 || this.#drag) return;
    this.element.setPointerCapture(event.pointerId);
    this.editor.begin();
    const at = this.#pointOf(event);
    const handle = this.#handles.get(event.target);
    const offset = handle ? this.#shown(handle).map((value, i) => value - at[i]) : [0, 0];
    this.#drag = { pointer: event.pointerId, offset, gesture: handle ?? this.editor.press(this.#onBoard(at)) };
    if (!handle) this.#move(event);
  }

  #move(event) {
    if (event.pointerId !== this.#drag?.pointer) return;
    const { gesture, offset } = this.#drag;
    gesture?.move?.(this.#onBoard(this.#pointOf(event).map((value, i) => value + offset[i])));
    this.editor.change();
  }

  #release(event) {
    if (event.pointerId !== this.#drag?.pointer) return;
    this.#drag.gesture?.release?.(this.#onBoard(this.#pointOf(event)));
    this.#drag = null;
    this.editor.finish();
  }

  #cancel() {
    if (this.#drag) this.editor.cancel();
    this.#drag = null;
  }

  #key(event) {
    const handle = this.#handles.get(event.target);
    const arrow = arrows[event.key];
    if (!handle || !arrow || this.#drag) return;
    event.preventDefault();
    this.editor.begin();
    if (handle.turn) handle.turn(arrow[0] + arrow[1]);
    else handle.move(this.#onBoard(arrow.map((step, i) => handle.position()[i] + keyStep * step)));
    this.editor.finish();
  }
}
