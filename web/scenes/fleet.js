// The fleet scene: robots move tick by tick among a warehouse's shelves, one to a cell.
import { wholeNumber } from "../address.js";
import { between, distance } from "./geometry.js";
import { rows, textAt, wasm } from "./library.js";
import { colours } from "./pen.js";
import { listSetting } from "./settings.js";
import { Walls, wallsSetting } from "./walls.js";
import { counted } from "./words.js";

const side = 21;
const ticksPerSecond = 4;
const mostRobots = 120;
const batch = 10;
const reach = 1.5; // a press picks the nearest robot within this many cells, as a finger is wider than a robot
const unitStates = ["absent", "idle", "moving", "arrived", "cut_off"]; // as in ls::unit_state

const hints = {
  send: "Drag from a robot to its new goal, or press one and then the other.",
  hold: "Press a robot to hold it, and again to let it go.",
  wall: "Drag on the board to build walls.",
  erase: "Drag on the board to erase walls.",
};

const isShelf = (x, y) => y > 1 && y < side - 2 && y % 3 !== 1 && x > 1 && x < side - 2 && x % 6 !== 1;
const allCells = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);
const centreOf = (cell) => cell.map((at) => at + 0.5);
const colourOf = (number) => `hsl(${(number * 137.5) % 360} 70% 38%)`;

/** Returns a function that takes an item out of a list. It seems random, but is the same for everyone who opens a scene. */
function lottery() {
  let seed = 1;
  return (list) => list.splice((seed = (seed * 48271) % 2147483647) % list.length, 1)[0];
}

function openingRobots() {
  const take = lottery();
  const [starts, goals] = [0, 1].map(() => allCells.filter((cell) => !isShelf(...cell)));
  return Array.from({ length: 2 * batch }, () => [...take(starts), ...take(goals), 0, 0]);
}

export class Fleet {
  static side = side;
  static settings = {
    // A robot that was sent by hand stays at its goal, and gets no other.
    robots: listSetting(openingRobots(), {
      readers: [...Array(4).fill(wholeNumber(0, side - 1)), wholeNumber(0, 1), wholeNumber(0, 1)],
      most: mostRobots,
      form: `of x,y,goal x,goal y,held,stays, on different cells from 0 to ${side - 1}`,
      isValid: (robots) => new Set(robots.map(([x, y]) => y * side + x)).size === robots.length,
    }),
    walls: wallsSetting(side, isShelf),
  };

  handles = [];
  ticks = 0;
  #recorded = null;
  #take = lottery();
  #phase = 1; // how far the robots are drawn on their way from the last tick's cells to this one's
  #chosen = null;
  #pointer = null;

  constructor(state) {
    this.state = state;
  }

  press(tool, at) {
    if (tool !== "send") this.#chosen = null;
    if (tool === "wall" || tool === "erase") return this.walls.stroke(at, tool === "wall");
    if (this.#chosen !== null) return this.#sending(() => true);
    const gap = (robot) => distance(this.#shown(robot), at);
    const [robot] = this.robots.filter((each) => gap(each) < reach).sort((a, b) => gap(a) - gap(b));
    if (!robot) {
      this.refusal = `There is no robot there. ${hints[tool]}`;
    } else if (tool === "hold") {
      return { release: () => this.#edit(() => wasm._fleet_hold(robot.number, !robot.isHeld)) };
    } else {
      this.#chosen = robot.number;
      return this.#sending((to) => distance(at, to) > 0.7);
    }
  }

  command(name) {
    const count = Math.min(batch, name === "more" ? mostRobots - this.robots.length : this.robots.length);
    if (count === 0) this.refusal = name === "more" ? `This page takes ${mostRobots} robots at most.` : "There are no robots left.";
    this.#chosen = null;
    this.#edit(() => (name === "more" ? this.#add(count) : this.#remove(count)));
  }

  record() {
    this.#pointer = null; // no gesture is under way
    const row = ({ number, cell, goal, isHeld }) => [...cell, ...(goal ?? cell), Number(isHeld), Number(this.staying.has(number))];
    this.state.robots = this.#recorded = this.robots.map(row);
  }

  update() {
    if (this.state.robots !== this.#recorded) this.#open();
    this.walls.update();
    this.#read();
  }

  advance(seconds) {
    for (this.#phase += seconds * ticksPerSecond; this.#phase > 1; --this.#phase) this.tick();
    return true;
  }

  tick() {
    if (this.state.jobs) this.#giveGoals(this.robots.filter(({ state }) => state === "arrived" || state === "idle"));
    this.cellsBefore = this.robots.map(({ cell }) => cell);
    this.#note(wasm._fleet_step());
    this.ticks += 1;
    this.#read();
  }

  draw(pen) {
    this.walls.draw(pen);
    for (const { number, goal } of this.robots) {
      if (!goal) continue;
      pen.square(centreOf(goal), 0.42).strokeInUnits(colourOf(number), 0.06);
      pen.text(number + 1, centreOf(goal), 0.48, colourOf(number));
    }
    for (const robot of this.robots) {
      const [x, y] = this.#shown(robot);
      const colour = colourOf(robot.number);
      const [inside, ink] = robot.state === "cut_off" ? [colours.ground, colour] : [colour, "#fff"];
      if (robot.isHeld) pen.square([x, y], 0.5).fill("#ffc53d").stroke("#000", 1.5);
      pen.disc([x, y], 0.32).fill(inside).strokeInUnits(colour, 0.06); // so small that two do not touch at a corner
      pen.text(robot.number + 1, [x, y], 0.45, ink);
      if (robot.number === this.#chosen) {
        pen.disc([x, y], 0.62).stroke(colours.orange, 3);
        if (this.#pointer) pen.line([[x, y], this.#pointer]).stroke(colours.orange, 2);
      }
    }
  }

  report(tool) {
    const count = (wanted) => this.robots.filter(({ state, isHeld }) => (isHeld ? "held" : state) === wanted).length;
    const labels = { moving: "on their way", arrived: "arrived", held: "held", cut_off: "cut off", idle: "idle" };
    const parts = Object.entries(labels).filter(([state]) => count(state) > 0).map(([state, label]) => `${count(state)} ${label}`);
    const figures = [`Tick ${this.ticks}`, ...parts].join(" · ");
    if (tool === "send" && this.#chosen !== null) return { figures, news: "Now choose a cell for the ringed robot to go to." };
    const cutOff = count("cut_off");
    return {
      figures,
      trouble: cutOff > 0 && `No way leads to the goal of ${counted(cutOff, "robot")}, drawn hollow. Erase a wall to open one.`,
      news: count("held") > 0 ? `Others go round a held robot, on yellow, or queue if they cannot. ${hints[tool]}` : hints[tool],
    };
  }

  #shown = ({ number, cell }) => centreOf(between(this.cellsBefore[number] ?? cell, cell, this.#phase));

  #note(message) {
    if (message) this.refusal = `The library refused that: ${textAt(message)}.`;
  }

  #edit(change) {
    change();
    this.#read();
    this.record();
  }

  /** Makes a new fleet. The walls go up last, since one may have been built on a robot or on its goal. */
  #open() {
    wasm._fleet_open(side);
    Object.assign(this, { walls: new Walls(this.state, wasm._fleet_set_wall), staying: new Set(), cellsBefore: [] });
    this.state.robots.forEach(([x, y, goalX, goalY, isHeld, stays], number) => {
      this.#note(wasm._fleet_add(x, y) || wasm._fleet_send(number, goalX, goalY));
      wasm._fleet_hold(number, isHeld);
      if (stays) this.staying.add(number);
    });
    this.#recorded = this.state.robots;
    this.#chosen = null;
  }

  #read() {
    this.robots = rows(wasm._fleet_units(), 6).map(([x, y, goalX, goalY, isHeld, state], number) => (
      { number, cell: [x, y], goal: goalX < 0 ? null : [goalX, goalY], isHeld: isHeld === 1, state: unitStates[state] }));
  }

  /** Returns the gesture that sends the chosen robot to where it ends, if `isOrder` holds of that point. */
  #sending(isOrder) {
    const release = (to) => {
      if (!isOrder(to)) return;
      const goal = this.walls.cellAt(to);
      if (this.walls.has(goal)) {
        this.refusal = "A robot cannot be sent into a wall. Choose an open cell.";
        return;
      }
      this.staying.add(this.#chosen);
      this.#edit(() => this.#note(wasm._fleet_send(this.#chosen, ...goal)));
      this.#chosen = null;
    };
    return { move: (to) => (this.#pointer = to), release };
  }

  /** Returns the open cells that are no robot's `cell`, or no robot's `goal`. */
  #cellsWithout(member) {
    const taken = new Set(this.robots.map((robot) => String(robot[member])));
    return allCells.filter((cell) => !this.walls.has(cell) && !taken.has(String(cell)));
  }

  #giveGoals(robots) {
    const goals = this.#cellsWithout("goal");
    for (const { number, isHeld } of robots) {
      if (goals.length > 0 && !isHeld && !this.staying.has(number)) this.#note(wasm._fleet_send(number, ...this.#take(goals)));
    }
  }

  #add(count) {
    const cells = this.#cellsWithout("cell");
    const first = this.robots.length;
    if (cells.length < count) this.refusal = `There was room for only ${counted(cells.length, "more robot")}.`;
    for (let i = 0; i < count && cells.length > 0; ++i) this.#note(wasm._fleet_add(...this.#take(cells)));
    this.#read();
    this.#giveGoals(this.robots.slice(first));
  }

  #remove(count) {
    const left = this.robots.length - count;
    for (let number = left; number < this.robots.length; ++number) {
      wasm._fleet_remove_last();
      this.staying.delete(number);
    }
    this.cellsBefore = this.cellsBefore.slice(0, left);
  }
}
