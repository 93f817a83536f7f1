// The walls of a square grid: in the address, under the brush, in the library's map and on the board.
import { AddressError } from "../address.js";
import { between, clamp, distance } from "./geometry.js";
import { colours } from "./pen.js";

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** The setting of walls that are `cells` across, as one boolean a cell. The address has six cells to a character. */
export function wallsSetting(cells, isWall) {
  const each = (make) => Array.from({ length: cells * cells }, (_, i) => make(i));
  const length = Math.ceil((cells * cells) / 6);
  const digitOf = (six) => digits[six.reduce((sum, wall, bit) => sum | (wall << bit), 0)];
  return {
    initial: each((i) => isWall(i % cells, Math.floor(i / cells))),
    write: (walls) => Array.from({ length }, (_, i) => digitOf(walls.slice(6 * i, 6 * i + 6))).join(""),
    read(text) {
      if (text.length !== length || !/^[\w-]*$/.test(text)) throw new AddressError(`${length} letters, digits, - and _`);
      return each((i) => Boolean((digits.indexOf(text[Math.floor(i / 6)]) >> i % 6) & 1));
    },
  };
}

export class Walls {
  /** Keeps a new, empty map in step with `state.walls`, by calling `setWall(x, y, isWall)`. */
  constructor(state, setWall, cellSize = 1) {
    Object.assign(this, { state, setWall, cellSize, cells: Math.sqrt(state.walls.length), applied: [] });
  }

  cellAt = ([x, y]) => [x, y].map((at) => clamp(Math.floor(at / this.cellSize), 0, this.cells - 1));
  has = ([x, y]) => this.state.walls[y * this.cells + x];

  /** Passes the cells that have changed to the library. */
  update() {
    this.state.walls.forEach((isWall, i) => {
      if (isWall !== Boolean(this.applied[i])) this.setWall(i % this.cells, Math.floor(i / this.cells), isWall);
    });
    this.applied = this.state.walls;
  }

  /** Returns the gesture that draws or erases from a point on. It leaves no gaps, however fast the pointer is. */
  stroke(from, isWall) {
    const move = (to) => {
      const walls = [...this.state.walls];
      const steps = Math.ceil((4 * distance(from, to)) / this.cellSize) + 1;
      let [, lastY] = this.cellAt(from);
      for (let step = 0; step <= steps; ++step) {
        const [x, y] = this.cellAt(between(from, to, step / steps));
        walls[y * this.cells + x] = walls[lastY * this.cells + x] = isWall;
        lastY = y;
      }
      this.state.walls = walls;
      from = to;
    };
    return { move };
  }

  draw(pen) {
    const { cells, cellSize } = this;
    this.state.walls.forEach((isWall, i) => {
      if (isWall) pen.block((i % cells) * cellSize, Math.floor(i / cells) * cellSize, cellSize, colours.wall);
    });
  }
}
