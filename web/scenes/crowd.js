// The crowd scene: two teams, each with a flag to walk to, on a grid whose walls can be redrawn.
import { rows, textAt, wasm } from "./library.js";
import { colours } from "./pen.js";
import { pointSetting } from "./settings.js";
import { handleOf } from "./stage.js";
import { Walls, wallsSetting } from "./walls.js";
import { counted } from "./words.js";

const side = 40;
const speed = 5;
const teams = ["blue", "orange"];
const agentStates = ["absent", "waiting", "moving", "on_link", "arrived", "unable"]; // as in ls::agent_state

/** A wall down the middle with three doors, and a pillar in each quarter. */
function isWall(x, y) {
  const [across, down] = [x, y].map((at) => Math.abs(at + 0.5 - side / 2));
  const isDoor = down < 3 || (down > 11 && down < 15);
  return (across < 1 && !isDoor) || (across > 5 && across < 8 && down > 5 && down < 8);
}

export class Crowd {
  static side = side;
  static settings = {
    blue: pointSetting([34, 26], side),
    orange: pointSetting([6, 14], side),
    walls: wallsSetting(side, isWall),
  };

  #applied = {};
  #fault = "";

  constructor(state) {
    this.state = state;
    this.handles = teams.map((team) => handleOf(state, team, { text: "⚑", label: `The ${team} flag`, colour: colours[team] }));
  }

  press(tool, at) {
    return teams.includes(tool) ? this.handles[teams.indexOf(tool)] : this.walls.stroke(at, tool === "wall");
  }

  update() {
    const { state } = this;
    if (this.#fault || state.agents !== this.#applied.agents || state.radius !== this.#applied.radius) this.#lineUp();
    this.walls.update();
    teams.forEach((team, number) => {
      if (state[team] !== this.#applied[team]) this.#note(wasm._crowd_send(number, ...state[team]));
    });
    this.#applied = { ...state };
    this.#read();
  }

  advance(seconds) {
    this.#note(wasm._crowd_step(seconds));
    const before = JSON.stringify(this.agents);
    this.#read();
    return JSON.stringify(this.agents) !== before;
  }

  draw(pen) {
    const { radius } = this.state;
    this.walls.draw(pen);
    for (const { team, at, velocity, state } of this.agents) {
      pen.disc(at, radius).fill(colours[team] + (state === "unable" ? "60" : ""));
      pen.line([at, at.map((value, i) => value + (0.8 * radius * velocity[i]) / speed)]).strokeInUnits("#fff", radius / 3);
    }
  }

  report(tool) {
    const count = (...states) => this.agents.filter(({ state }) => states.includes(state)).length;
    const [walking, unable] = [count("waiting", "moving"), count("unable")];
    const figures = `${walking} on their way · ${count("arrived")} arrived · ${unable} unable`;
    if (this.#fault) return { figures, trouble: `The library refused this crowd: ${this.#fault}.` };
    if (unable > 0) {
      const width = counted(Math.ceil(2 * this.state.radius), "cell");
      const causes = `Their flag is in a wall, no way ${width} wide leads to it, or they are jammed.`;
      return { figures, trouble: `The pale agents got as near as they could. ${causes}` };
    }
    const hint = teams.includes(tool) ? `Press the board to send the ${tool} team there.` : "Drag on the board to change the walls.";
    return { figures, news: walking > 0 ? hint : `Everyone has arrived. ${hint}` };
  }

  #note(message) {
    this.#fault ||= textAt(message);
  }

  /** Makes a new crowd, with each team in ranks at its own side of the board. */
  #lineUp() {
    const { agents, radius } = this.state;
    wasm._crowd_open(side);
    this.walls = new Walls(this.state, wasm._crowd_set_wall);
    this.walls.update();
    this.#applied = {};
    this.#fault = "";
    const spacing = 2.4 * radius;
    const inRank = Math.min(agents, 20);
    for (let i = 0; i < agents; ++i) {
      const x = 1.5 + spacing * Math.floor(i / inRank);
      const y = side / 2 + spacing * ((i % inRank) - (inRank - 1) / 2);
      [x, side - x].forEach((home, team) => this.#note(wasm._crowd_add(team, home, y, radius, speed)));
    }
  }

  #read() {
    this.agents = rows(wasm._crowd_agents(), 6).map(([team, x, y, dx, dy, state]) => (
      { team: teams[team], at: [x, y], velocity: [dx, dy], state: agentStates[state] }));
  }
}
