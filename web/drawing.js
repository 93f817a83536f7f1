// What the visitor has drawn over the generated map: one ink for each cell, and the text that the address keeps.
import { AddressError } from "./address.js";

// The letters stand for no ink, wall, mud, water and plain ground. A drawing is written as runs of cells, row by row,
// so "70n3x" is 70 untouched cells and then three walls.
export const inks = "nxmwp";
const wall = inks.indexOf("x");

/** Returns the ink of each cell of a map, from the text of a drawing. */
export function decodeDrawing(text, size) {
  if (text.replace(new RegExp(`\\d{1,6}[${inks}]`, "g"), "") !== "") {
    throw new AddressError("drawn must be runs of cells, such as 70n3x");
  }
  const cells = new Uint8Array(size * size);
  let at = 0;
  for (const [, length, letter] of text.matchAll(/(\d+)(\D)/g)) {
    cells.fill(inks.indexOf(letter), at, (at += Number(length)));
  }
  if (at > cells.length) throw new AddressError("drawn has more cells than the map");
  return cells;
}

export class Drawing {
  /** Starts with nothing drawn. `changed(x, y, ink)` is called for each cell that changes. */
  constructor(size, changed) {
    this.size = size;
    this.changed = changed;
    this.cells = new Uint8Array(size * size);
  }

  #set(index, ink) {
    if (this.cells[index] === ink) return;
    this.cells[index] = ink;
    this.changed(index % this.size, Math.floor(index / this.size), ink);
  }

  /** Paints a disc at every cell between two, so that a fast stroke leaves no gap. No wall is put on the `spared` cells. */
  stroke([fromX, fromY], [toX, toY], radius, ink, spared) {
    const last = this.size - 1;
    const steps = Math.max(1, Math.abs(toX - fromX), Math.abs(toY - fromY));
    for (let i = 0; i <= steps; ++i) {
      const between = (a, b) => Math.round(a + ((b - a) * i) / steps);
      const [centreX, centreY] = [between(fromX, toX), between(fromY, toY)];
      for (let y = Math.max(0, centreY - radius); y <= Math.min(last, centreY + radius); ++y) {
        for (let x = Math.max(0, centreX - radius); x <= Math.min(last, centreX + radius); ++x) {
          if ((x - centreX) ** 2 + (y - centreY) ** 2 > radius * (radius + 1)) continue;
          if (ink !== wall || !spared.some((cell) => cell[0] === x && cell[1] === y)) this.#set(y * this.size + x, ink);
        }
      }
    }
  }

  /** Replaces the drawing with the one that the text describes. */
  load(text) {
    decodeDrawing(text, this.size).forEach((ink, index) => this.#set(index, ink));
  }

  toString() {
    let text = "";
    for (let start = 0, end = 1; end <= this.cells.length; ++end) {
      const ink = this.cells[start];
      if (this.cells[end] === ink) continue;
      if (ink !== 0 || end < this.cells.length) text += `${end - start}${inks[ink]}`;
      start = end;
    }
    return text;
  }
}
