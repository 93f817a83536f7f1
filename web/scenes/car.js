// The car scene: a car drives from one pose to another in a car park. Lengths are in metres.
import { wholeNumber } from "../address.js";
import { ahead, along, bearing, distance, lengthOf, radians } from "./geometry.js";
import { rows, textAt, wasm } from "./library.js";
import { colours } from "./pen.js";
import { decimal, rowSetting } from "./settings.js";
import { handleOf } from "./stage.js";
import { Walls, wallsSetting } from "./walls.js";
import { counted } from "./words.js";

const side = 24;
const cellSize = 0.5;
const speed = 5;
const searchMsInFrame = 8;

// A pose is the middle of the rear axle, about which a car turns.
const nose = 3.6;
const body = [[nose, 0.9], [-0.9, 0.9], [-0.9, -0.9], [nose, -0.9]];
const windscreen = [[2.5, 0.75], [1.8, 0.65], [1.8, -0.65], [2.5, -0.75]];

// Each is a left, top, right and bottom: cars in bays, an island, cars along the kerb, and the kerb.
const blocks = [
  ...[0.5, 3.5, 6.5, 12.5, 15.5, 21.5].map((x) => [x, 0.5, x + 2, 5]),
  [0, 12, 11, 13.5],
  [4, 20, 8.5, 22],
  [15.5, 20, 20, 22],
  [0, 22.5, side, side],
];
const isWall = (x, y) =>
  blocks.some(([left, top, right, bottom]) => x >= left / cellSize && x < right / cellSize && y >= top / cellSize && y < bottom / cellSize);

const troubles = {
  invalid_start: "No path: the car does not fit at S.",
  invalid_goal: "No path: the car does not fit at G.",
  unreachable: "No path was found, though one with almost no room to spare can be missed.",
  work_limit: "The search gave up at this page's limit on work. A path may still exist.",
};

const poseForm = `x,y,degrees with x and y from 0 to ${side} and whole degrees from 0 to 359`;
const poseSetting = (initial) => rowSetting(initial, [decimal(0, side), decimal(0, side), wholeNumber(0, 359)], poseForm);

/** Returns a setting's pose as a path has it: a position and a heading. */
const poseOf = ([x, y, degrees]) => [x, y, ...ahead([0, 0], degrees, 1)];
const placed = (corners, [x, y, cos, sin]) => corners.map(([u, v]) => [x + u * cos - v * sin, y + u * sin + v * cos]);

/** Turns a pose towards a point. It settles on a multiple of 45 degrees that is near, so that a car can be put straight. */
function turned([x, y], towards) {
  const degrees = bearing([x, y], towards);
  const straight = 45 * Math.round(degrees / 45);
  return [x, y, Math.abs(degrees - straight) < 4 ? straight % 360 : degrees];
}

function headingHandle(state, name) {
  return {
    id: `${name}-heading`,
    text: "➜",
    label: `Heading at the ${name}`,
    colour: colours[name],
    position: () => ahead(state[name], state[name][2], nose),
    degrees: () => state[name][2],
    move: (to) => (state[name] = turned(state[name], to)),
    turn: (way) => (state[name] = state[name].with(2, (state[name][2] + 5 * way + 360) % 360)),
  };
}

export class Car {
  static side = side;
  static settings = {
    start: poseSetting([2.5, 8.5, 0]),
    goal: poseSetting([13.4, 21.2, 180]),
    walls: wallsSetting(side / cellSize, isWall),
  };

  #query = "";

  constructor(state) {
    this.state = state;
    this.handles = [
      headingHandle(state, "start"),
      headingHandle(state, "goal"),
      handleOf(state, "start", { text: "S", label: "Start", colour: colours.start }),
      handleOf(state, "goal", { text: "G", label: "Goal", colour: colours.goal }),
    ];
    wasm._car_open(side / cellSize, cellSize);
    for (const corner of body) wasm._car_corner(...corner);
    this.walls = new Walls(state, wasm._car_set_wall, cellSize);
  }

  /** Returns where the car is now. */
  get pose() {
    return along(this.poses, this.driven) ?? poseOf(this.state.start);
  }

  press(tool, at) {
    const { state } = this;
    if (tool !== "goal") return this.walls.stroke(at, tool === "wall");
    state.goal = [...at, state.goal[2]];
    return { move: (to) => distance(at, to) > 1 && (state.goal = turned(at, to)) };
  }

  update() {
    const query = JSON.stringify(this.state);
    if (query === this.#query) return;
    this.#query = query;
    const { start, goal, radius, reverses } = this.state;
    this.walls.update();
    wasm._car_start(...[start, goal].flatMap(([x, y, degrees]) => [x, y, radians(degrees)]), radius, reverses);
    Object.assign(this, { status: "in_progress", poses: [], driven: 0 });
    this.work();
  }

  work() {
    if (this.status !== "in_progress") return false;
    const deadline = performance.now() + searchMsInFrame;
    do this.status = textAt(wasm._car_advance(200));
    while (this.status === "in_progress" && performance.now() < deadline);
    if (this.status === "in_progress") return false;
    this.poses = rows(wasm._car_poses(), 5);
    return true;
  }

  advance(seconds) {
    if (this.driven >= lengthOf(this.poses)) return false;
    this.driven += speed * seconds;
    return true;
  }

  draw(pen) {
    this.walls.draw(pen);
    this.poses.slice(1).forEach((to, i) => {
      const from = this.poses[i];
      pen.line([from, to]).stroke(from[4] ? colours.blue : colours.orange, 2.5);
    });
    for (const end of ["start", "goal"]) {
      const fill = this.status === `invalid_${end}` ? `${colours.trouble}90` : `${colours[end]}20`;
      pen.polygon(placed(body, poseOf(this.state[end]))).fill(fill).stroke(colours[end], 1.5);
    }
    if (this.status === "invalid_start") return;
    pen.polygon(placed(body, this.pose)).fill("#ffc53dd0").stroke("#7a5b00", 1);
    pen.polygon(placed(windscreen, this.pose)).fill(colours.wall);
  }

  report(tool) {
    if (this.status === "in_progress") return { figures: "", news: "Searching…" };
    if (this.status !== "found") {
      const advice = this.status === "unreachable" && !this.state.reverses ? " Try letting the car reverse." : "";
      return { figures: "", trouble: (troubles[this.status] ?? `No path: ${this.status}.`) + advice };
    }
    const gearChanges = this.poses.slice(1).filter((pose, i) => pose[4] !== this.poses[i][4]).length;
    const hint = tool === "goal" ? "Press to place the goal, and drag to aim it." : "Drag to change the walls.";
    return {
      figures: `${lengthOf(this.poses).toFixed(1)} m, perhaps not the shortest · ${counted(gearChanges, "gear change")}`,
      news: `Orange is forwards and blue is backwards. ${hint}`,
    };
  }
}
