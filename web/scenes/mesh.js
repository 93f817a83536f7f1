// The mesh scene: a round body crosses a hall, among obstacles that are carved out of the mesh as they are placed.
import { wholeNumber } from "../address.js";
import { ahead, along, bearing, clamp, distance, distanceToSegment, hundredths, isInside, lengthOf } from "./geometry.js";
import { rows, textAt, wasm } from "./library.js";
import { colours } from "./pen.js";
import { decimal, listSetting, pointSetting } from "./settings.js";
import { handleOf } from "./stage.js";
import { counted } from "./words.js";

const side = 32;
const speed = 6;
const [smallest, usual, largest] = [0.5, 2, 10]; // from an obstacle's centre to its corners
const mostObstacles = 60;
const obstacleColour = "#8a6a45";

// A partition divides the hall. Its middle door is 1.6 wide, and the one below that is 4.
const floor = [[4, 1], [15, 1], [15, 15.2], [17, 15.2], [17, 1], [28, 1], [31, 4], [31, 31], [1, 31], [1, 4]];
const partition = [[15, 16.8], [17, 16.8], [17, 27], [15, 27]];

const hints = {
  add: "Press the floor to add an obstacle, and drag to size it.",
  move: "Drag a brown obstacle.",
  remove: "Press a brown obstacle to remove it.",
};
const troubles = {
  too_narrow: "No path: a point could get through, but every way is too narrow for this radius.",
  unreachable: "No path: nothing leads from S to G.",
  invalid_start: "No path: S is in a wall or an obstacle.",
  invalid_goal: "No path: G is in a wall or an obstacle.",
};

const cornersOf = ([x, y, size, degrees, sides]) =>
  Array.from({ length: sides }, (_, i) => ahead([x, y], degrees + (360 * i) / sides, size));

function sendOutline(corners) {
  for (const corner of corners) wasm._mesh_corner(...corner);
}

export class Mesh {
  static side = side;
  static settings = {
    start: pointSetting([5, 6], side),
    goal: pointSetting([27, 8], side),
    obstacles: listSetting([[9, 11, 2.5, 20, 4], [6, 22, 2.5, 0, 6], [22, 13, 2.8, 100, 3], [25, 23, 2, 10, 5]], {
      readers: [decimal(0, side), decimal(0, side), decimal(smallest, largest), wholeNumber(0, 359), wholeNumber(3, 8)],
      most: mostObstacles,
      form: `of x,y,size,degrees,sides on the board, with a size of ${smallest} to ${largest} and 3 to 8 sides`,
    }),
  };

  #carved = [];
  #query = "";

  constructor(state) {
    this.state = state;
    this.handles = [
      handleOf(state, "start", { text: "S", label: "Start", colour: colours.start }),
      handleOf(state, "goal", { text: "G", label: "Goal", colour: colours.goal }),
    ];
    sendOutline(floor);
    wasm._mesh_open();
    this.#carve(-1, partition);
  }

  press(tool, at) {
    if (tool === "add") return this.#add(at);
    const index = this.state.obstacles.findLastIndex((obstacle) => isInside(at, cornersOf(obstacle)));
    if (index < 0) {
      this.refusal = `There is no obstacle there. ${hints[tool]}`;
    } else if (tool === "remove") {
      this.state.obstacles = this.state.obstacles.toSpliced(index, 1);
    } else {
      const obstacle = this.state.obstacles[index];
      const centre = (to) => to.map((value, i) => hundredths(clamp(obstacle[i] + value - at[i], 0, side)));
      return { move: (to) => this.#put(index, [...centre(to), ...obstacle.slice(2)]) };
    }
  }

  update() {
    const { start, goal, radius, obstacles } = this.state;
    const query = JSON.stringify([start, goal, radius, obstacles]);
    if (query === this.#query) return;
    this.#query = query;
    for (let i = 0; i < Math.max(obstacles.length, this.#carved.length); ++i) {
      if (obstacles[i] === this.#carved[i]) continue;
      if (this.#carved[i]) wasm._mesh_remove_obstacle(i);
      if (obstacles[i]) this.#carve(i, cornersOf(obstacles[i]));
    }
    this.#carved = obstacles;
    this.status = textAt(wasm._mesh_find(...start, ...goal, radius));
    this.line = rows(wasm._mesh_line(), 2);
    this.triangles = rows(wasm._mesh_triangles(), 6);
    this.walls = rows(wasm._mesh_walls(), 4);
    this.walked = 0;
  }

  advance(seconds) {
    if (this.walked >= lengthOf(this.line)) return false;
    this.walked += speed * seconds;
    return true;
  }

  draw(pen) {
    const { start, goal, radius, obstacles } = this.state;
    pen.block(0, 0, side, colours.wall);
    for (const obstacle of obstacles) pen.polygon(cornersOf(obstacle)).fill(obstacleColour);
    for (const [ax, ay, bx, by, cx, cy] of this.triangles) {
      pen.polygon([[ax, ay], [bx, by], [cx, cy]]).fill(colours.ground).stroke("#9db4cf", 1);
    }
    pen.line(this.line).strokeInUnits(`${colours.orange}30`, 2 * radius).stroke(colours.orange, 2.5);
    pen.disc(start, radius).stroke(colours.start, 1.5);
    pen.disc(goal, radius).stroke(colours.goal, 1.5);
    pen.disc(along(this.line, this.walked) ?? start, Math.max(radius, 0.15)).fill(`${colours.blue}c0`);
  }

  report(tool) {
    const figures = counted(this.triangles.length, "triangle");
    if (this.status !== "found") return { figures, trouble: troubles[this.status] ?? `No path: ${this.status}.` };
    const { start, goal, radius } = this.state;
    const isTight = (end) => this.walls.some((wall) => distanceToSegment(end, wall) < radius - 1e-6);
    const tightEnds = [isTight(start) && "S", isTight(goal) && "G"].filter(Boolean).join(" and ");
    return {
      figures: `Length ${wasm._mesh_cost().toFixed(2)} · ${figures}`,
      trouble: tightEnds && `The body overlaps a wall at ${tightEnds}. The line keeps its radius only once it has got clear.`,
      news: `${radius > 0 ? `The line keeps ${radius} from every wall.` : "The line is for a point."} ${hints[tool]}`,
    };
  }

  #carve(number, corners) {
    sendOutline(corners);
    const fault = textAt(wasm._mesh_add_obstacle(number));
    if (fault) this.refusal = `The library refused an obstacle: ${fault}.`;
  }

  #put(index, obstacle) {
    this.state.obstacles = this.state.obstacles.toSpliced(index, 1, obstacle);
  }

  /** Returns the gesture that adds an obstacle. Once the pointer leaves the centre, it holds a corner. */
  #add(centre) {
    const { obstacles, sides } = this.state;
    if (obstacles.length === mostObstacles) {
      this.refusal = `This page takes ${mostObstacles} obstacles at most. Remove one first.`;
      return undefined;
    }
    this.#put(obstacles.length, [...centre, usual, 45, sides]);
    const move = (to) => {
      const size = hundredths(Math.min(distance(centre, to), largest));
      if (size >= smallest) this.#put(obstacles.length, [...centre, size, bearing(centre, to), sides]);
    };
    return { move };
  }
}
