// Uses the scenes in Chromium as a visitor would, and checks what the library then does by rules of the test's own.
import assert from "node:assert/strict";
import { Visitor, desktop, landscape, phone, scenariosOf } from "./harness.js";

class SceneVisitor extends Visitor {
  /** Opens a scene and pauses it, so that the test decides when time passes. */
  async open(address, selector) {
    await super.open(address, selector);
    await this.page.dispatchEvent("#pause", "click");
  }

  /** Calls a function in the page with the running scene, and returns its result. */
  async ask(question, argument) {
    const scene = await this.page.evaluateHandle(async () => (await import("./scenes/main.js")).scene);
    return scene.evaluate(question, argument);
  }

  state = () => this.ask((scene) => scene.state);
  tool = (name) => this.page.getByLabel(name, { exact: true }).check();
  button = (name) => this.page.getByRole("button", { name, exact: true }).click();
  slide = (name, value) => this.page.fill(`[name=${name}]`, String(value));
  says = async (pattern) => assert.match(await this.text("status"), pattern);

  async pixelsOf(points) {
    await this.page.locator("#stage").scrollIntoViewIfNeeded();
    const box = await this.box("stage");
    const scale = box.width / (await this.ask((scene) => scene.constructor.side));
    return points.map(([x, y]) => ({ x: box.x + x * scale, y: box.y + y * scale }));
  }

  /** Presses at the first point and drags through the others, with a finger if the device has a touch screen. */
  async drag(...points) {
    const [first, ...others] = await this.pixelsOf(points);
    if (await this.page.evaluate(() => navigator.maxTouchPoints > 0)) {
      await this.touch("touchStart", [first]);
      for (const point of others) await this.touch("touchMove", [point]);
      await this.touch("touchEnd");
    } else {
      await this.page.mouse.move(first.x, first.y);
      await this.page.mouse.down();
      for (const { x, y } of others) await this.page.mouse.move(x, y);
      await this.page.mouse.up();
    }
  }

  /** Opens the page's own address afresh, as someone who was sent it would, once it matches a pattern. */
  async follow(pattern) {
    await this.page.waitForURL(pattern);
    await this.open(this.page.url(), ready);
  }

  /** Runs the crowd until nobody is on the way. Returns the agents, and the worst overlaps in any step. */
  settleCrowd = () => this.ask((scene) => {
    const { radius, walls } = scene.state;
    let [nearestAgent, nearestWall] = [Infinity, Infinity];
    const gap = (at, cell) => Math.max(cell - at, at - cell - 1, 0);
    for (let step = 0; step < 4000 && (step < 5 || scene.agents.some(({ state }) => /waiting|moving/.test(state))); ++step) {
      scene.advance(0.05);
      scene.agents.forEach(({ at: [x, y] }, i) => {
        for (const { at } of scene.agents.slice(0, i)) nearestAgent = Math.min(nearestAgent, Math.hypot(at[0] - x, at[1] - y));
        for (let k = 0; k < 9; ++k) {
          const [column, row] = [Math.floor(x) - 1 + (k % 3), Math.floor(y) - 1 + Math.floor(k / 3)];
          if (walls[row * 40 + column]) nearestWall = Math.min(nearestWall, Math.hypot(gap(x, column), gap(y, row)));
        }
      });
    }
    return { agents: scene.agents, agentGap: nearestAgent / (2 * radius), wallGap: nearestWall / radius };
  });

  /** Runs the fleet, checks every move, and returns the robots at the end. */
  async runFleet(ticks) {
    const { walls } = await this.state();
    const history = await this.ask((scene, count) => [scene.robots, ...Array.from({ length: count }, () => (scene.tick(), scene.robots))]
      .map((robots) => robots.map(({ cell }) => cell.join()).join(" ")), ticks);
    const cells = history.map((tick) => tick.split(" ").map((cell) => cell.split(",").map(Number)));
    cells.slice(1).forEach((now, tick) => {
      assert.equal(new Set(now.map(String)).size, now.length, "two robots share a cell");
      const moves = new Set(now.map((cell, i) => `${cells[tick][i]} ${cell}`));
      now.forEach((cell, i) => {
        const before = cells[tick][i];
        if (apart(before, cell) === 0) return;
        assert.equal(apart(before, cell), 1, "a robot jumped");
        assert(!moves.has(`${cell} ${before}`), "two robots swapped");
        assert(!walls[cell[1] * 21 + cell[0]], "a robot entered a wall");
      });
    });
    return this.ask((scene) => scene.robots);
  }

  /** Waits for the car's search to end, and for the page to say so. */
  async searched() {
    await this.page.waitForFunction(() => !document.getElementById("status").textContent.startsWith("Searching"));
    return this.ask(({ poses }) => poses);
  }
}

const ready = "#tabs [aria-current]";
const scenario = scenariosOf("scenes.html", ready, SceneVisitor);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const assertNear = (a, b, within) => assert(apart(a, b) <= within, `${a} is not within ${within} of ${b}`);
const between = (a, b, share) => [0, 1].map((i) => a[i] + (b[i] - a[i]) * share);
const samplesOf = (line, count) =>
  line.slice(1).flatMap((to, i) => Array.from({ length: count + 1 }, (_, k) => between(line[i], to, k / count)));

function gapToSegment(at, a, b) {
  const share = ((at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1])) / apart(a, b) ** 2;
  return apart(at, between(a, b, Math.min(Math.max(share, 0), 1)));
}

/** Checks that the line joins its ends, and keeps its radius from the partition and from every obstacle's outline. */
async function checkLine(visitor) {
  const { line, state } = await visitor.ask(({ line, state }) => ({ line, state }));
  assertNear(line[0], state.start, 1e-6);
  assertNear(line.at(-1), state.goal, 1e-6);
  const outlines = state.obstacles.map(([x, y, size, degrees, sides]) =>
    Array.from({ length: sides + 1 }, (_, i) => (degrees / 180 + (2 * i) / sides) * Math.PI)
      .map((angle) => [x + size * Math.cos(angle), y + size * Math.sin(angle)]));
  outlines.push([[15, 1], [15, 15.2], [17, 15.2], [17, 1]], [[15, 16.8], [17, 16.8], [17, 27], [15, 27], [15, 16.8]]);
  const edge = outlines.flatMap((outline) => samplesOf(outline, 60));
  const nearest = Math.min(...line.slice(1).map((to, i) => Math.min(...edge.map((at) => gapToSegment(at, line[i], to)))));
  assert(nearest > state.radius - 1e-4, `the line comes within ${nearest} of a wall`);
  assert(nearest < state.radius + 0.05, `the line is slack: it keeps ${nearest} from every wall`);
  return line;
}

/** Checks the car's ends, turns and body, and that the car which is drawn stops at the goal. */
async function checkDrive(visitor) {
  const poses = await visitor.searched();
  await visitor.says(/forwards/);
  const { start, goal, radius, walls } = await visitor.state();
  const parked = await visitor.ask((scene) => (scene.advance(1000), scene.pose));
  for (const [pose, [x, y, degrees]] of [[poses[0], start], [poses.at(-1), goal], [parked, goal]]) {
    assertNear(pose, [x, y], 1e-6);
    assertNear(pose.slice(2), [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)], 1e-6);
  }
  const outline = samplesOf([[3.59, 0.89], [-0.89, 0.89], [-0.89, -0.89], [3.59, -0.89], [3.59, 0.89]], 20);
  poses.forEach(([x, y, cos, sin], i) => {
    // On an arc, the chord between two positions is the radius times that between the headings.
    if (i > 0) assert(apart(poses[i - 1], [x, y]) >= radius * apart(poses[i - 1].slice(2), [cos, sin]) - 1e-6, "a turn is too tight");
    for (const [u, v] of outline) {
      const [column, row] = [x + u * cos - v * sin, y + u * sin + v * cos].map((at) => Math.floor(2 * at));
      assert(column >= 0 && column < 48 && walls[row * 48 + column] === false, `the body is in a wall at pose ${i}`);
    }
  });
  return poses;
}

for (const [pointer, device] of [["mouse", desktop], ["finger", phone]]) {
  scenario(`${pointer}: a crowd obeys orders, keeps apart and follows the walls`, { device, hash: "#agents=20" }, async (visitor) => {
    await visitor.drag([30, 6]);
    await visitor.tool("Wall");
    await visitor.drag([19.5, 15], [19.5, 25]);
    await visitor.tool("Send orange");
    await visitor.drag([8, 33]);
    const { agents, agentGap, wallGap } = await visitor.settleCrowd();
    assert.equal(agents.length, 40);
    for (const { team, at, state } of agents) {
      assert.equal(state, "arrived");
      assertNear(at, team === "blue" ? [30, 6] : [8, 33], 5);
    }
    assert(agentGap > 0.9 && wallGap > 0.98, `the gaps are ${agentGap} of a diameter and ${wallGap} of a radius`);

    await visitor.tool("Wall");
    await visitor.drag([19.5, 0.2], [19.5, 39.8]);
    await visitor.drag([30, 6], [20, 6], [4, 4]); // the flag is dragged whatever the tool
    const cutOff = (await visitor.settleCrowd()).agents.filter(({ team }) => team === "blue");
    assert(cutOff.every(({ at, state }) => at[0] > 20 && state === "unable"));
    await visitor.tool("Erase");
    await visitor.says(/as near as they could/);
    await visitor.drag([19.5, 5.5], [19.5, 8.5]);
    assert((await visitor.settleCrowd()).agents.every(({ at, state }) => at[0] < 19 && state === "arrived"));
    await visitor.tool("Wall");
    await visitor.says(/Everyone has arrived/);

    const state = await visitor.state();
    await visitor.button("Undo");
    assert.equal((await visitor.state()).walls[6 * 40 + 19], true);
    await visitor.tool("Erase");
    await visitor.drag([19.5, 5.5], [19.5, 8.5]);
    await visitor.slide("radius", 0.3);
    await visitor.follow(/radius=0.3/);
    assert.deepEqual(await visitor.state(), { ...state, radius: 0.3 });
  });

  scenario(`${pointer}: the mesh's line keeps its radius from obstacles that come and go`, { device, hash: "#scene=mesh" }, async (visitor) => {
    const usesWideDoor = async () => (await checkLine(visitor)).some(([, y]) => y > 27);
    const figures = await visitor.text("figures");
    assert.equal(await usesWideDoor(), false);
    await visitor.slide("radius", 0.8);
    assert.equal(await usesWideDoor(), false);
    await visitor.slide("radius", 0.85);
    assert.equal(await usesWideDoor(), true);
    await visitor.slide("radius", 2.05);
    await visitor.says(/too narrow/);
    await visitor.slide("radius", 0.6);

    await visitor.drag([16, 16], [18, 18]);
    assert.equal(await usesWideDoor(), true);
    await visitor.drag([16, 29], [19, 26]);
    await visitor.says(/nothing leads/);
    await visitor.tool("Move one");
    await visitor.drag([16, 29], [8, 28]);
    assert.equal(await usesWideDoor(), true);
    await visitor.tool("Remove one");
    await visitor.drag([28, 17]);
    await visitor.says(/no obstacle there/);
    await visitor.drag([16, 16]);
    await visitor.drag([8, 28]);
    assert.equal(await visitor.text("figures"), figures);

    await visitor.drag([27, 8], [25, 23]);
    await visitor.says(/G is in a wall or an obstacle/);
    await visitor.drag([25, 23], [30.7, 16]);
    await visitor.says(/overlaps a wall at G/);
    await visitor.drag([30.7, 16], [28, 28]);
    await visitor.tool("Add obstacle");
    await visitor.drag([12, 20]);
    const line = await checkLine(visitor);
    await visitor.follow(/obstacles=(.*_){4}1[12][\d.]*,(19|20)/);
    assert.deepEqual(await checkLine(visitor), line);
  });

  scenario(`${pointer}: the car ends at the pose that it is given`, { device, hash: "#scene=car" }, async (visitor) => {
    assert((await checkDrive(visitor)).some((pose) => pose[4]), "it parks without reversing");
    await visitor.page.getByLabel("It may reverse").uncheck();
    await visitor.searched();
    await visitor.says(/No path was found.*reverse/);

    await visitor.drag([13.4, 21.2], [18, 18]);
    await visitor.drag([14.4, 18], [18, 23]);
    await visitor.says(/does not fit at G/);
    await visitor.drag([19, 12], [19, 17]);
    assertNear((await visitor.state()).goal, [19, 12], 0.1);
    assert.equal((await visitor.state()).goal[2], 90);
    assert((await checkDrive(visitor)).every((pose) => !pose[4]), "it reverses although it may not");

    await visitor.page.getByLabel("It may reverse").check();
    await visitor.tool("Wall");
    await visitor.drag([17.2, 9.2], [23.8, 9.2]);
    await visitor.slide("radius", 6.5);
    const poses = await checkDrive(visitor);
    await visitor.follow(/radius=6.5/);
    assert.deepEqual(await checkDrive(visitor), poses);
  });

  scenario(`${pointer}: robots arrive, wait and go round, and never share a cell`, { device, hash: "#scene=fleet&jobs=no" }, async (visitor) => {
    const centreOf = ({ cell }) => cell.map((at) => at + 0.5);
    await visitor.button("10 more robots");
    let robots = await visitor.runFleet(150);
    assert.equal(robots.length, 30);
    for (const { cell, goal } of robots) assert.deepEqual(cell, goal);

    await visitor.open("scenes.html#scene=fleet&robots=0,4,0,4,0,1_4,4,4,4,0,1", ready);
    await visitor.tool("Hold");
    await visitor.drag([4.5, 4.5]);
    await visitor.tool("Send");
    await visitor.drag([4.5, 4.5]);
    await visitor.says(/choose a cell/);
    await visitor.drag([9.5, 2.5]);
    await visitor.says(/cannot be sent into a wall/);
    await visitor.drag([20.5, 20.5]);
    await visitor.drag([0.5, 4.5], [3, 8], [6.5, 4.5]);
    robots = await visitor.runFleet(60);
    assert.deepEqual(robots.map(({ cell }) => cell), [[6, 4], [4, 4]]);

    await visitor.tool("Wall");
    await visitor.drag([18.5, 20.5], [18.5, 18.5], [20.5, 18.5]);
    await visitor.follow(/walls=/);
    const shared = (await visitor.runFleet(20)).map(({ cell, goal, isHeld }) => [...cell, ...goal, isHeld]);
    assert.deepEqual(shared, [[6, 4, 6, 4, false], [4, 4, 20, 20, true]]);
    await visitor.tool("Hold");
    await visitor.drag(centreOf(robots[1]));
    await visitor.runFleet(60);
    await visitor.tool("Erase");
    await visitor.says(/No way leads to the goal of 1 robot/);
    await visitor.drag([19.5, 18.5]);
    assert.deepEqual((await visitor.runFleet(80)).map(({ cell }) => cell), [[6, 4], [20, 20]]);
  });
}

scenario("a full warehouse keeps giving its robots new goals", { hash: "#scene=fleet" }, async (visitor) => {
  for (let press = 0; press < 11; ++press) await visitor.button("10 more robots");
  await visitor.says(/120 robots at most/);
  const before = await visitor.runFleet(0);
  const after = await visitor.runFleet(400);
  assert.equal(after.length, 120);
  assert(after.filter(({ goal }, i) => String(goal) !== String(before[i].goal)).length > 110);
  await visitor.button("10 fewer");
  assert.equal((await visitor.runFleet(5)).length, 110);
});

scenario("every scene moves by itself and fits each screen", { hash: "#scene=crowd" }, async (visitor) => {
  for (const [screen, { viewport }] of Object.entries({ phone, landscape, desktop })) {
    await visitor.page.setViewportSize(viewport);
    for (const name of ["Mesh", "Car", "Fleet", "Crowd"]) {
      await visitor.page.getByRole("link", { name }).click();
      await visitor.page.waitForSelector(`[aria-current]:text("${name}")`);
      for (let frame = 0; frame < 2; ++frame) {
        const picture = await visitor.picture("picture");
        await visitor.page.waitForFunction((old) => document.getElementById("picture").toDataURL() !== old, picture);
      }
      const [stage, choices, status] = await Promise.all(["stage", "choices", "status"].map(visitor.box));
      for (const { x, y, width, height } of [stage, choices, status]) {
        assert(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, `${name} overflows a ${screen}`);
      }
      assert(stage.width > 300 && Math.abs(stage.width - stage.height) < 1);
      assert(status.y >= stage.y + stage.height || status.x + status.width <= stage.x, "the message covers the board");
      await visitor.shoot(`scenes-${name.toLowerCase()}-${screen}`);
    }
  }
});

scenario("a second finger draws nothing, and takes back what the first drew", { device: phone }, async (visitor) => {
  const before = await visitor.state();
  await visitor.tool("Wall");
  const [first, moved, second] = await visitor.pixelsOf([[10, 30], [15, 36], [28, 4]]);
  await visitor.touch("touchStart", [{ ...first, id: 0 }]);
  await visitor.touch("touchMove", [{ ...moved, id: 0 }]);
  assert.notDeepEqual(await visitor.state(), before);
  await visitor.touch("touchStart", [{ ...moved, id: 0 }, { ...second, id: 1 }]);
  await visitor.touch("touchEnd");
  assert.deepEqual(await visitor.state(), before);
  assert(await visitor.page.isDisabled("#undo"));
});

scenario("Replay puts the car back at its start, and Pause stops it", { hash: "#scene=car" }, async (visitor) => {
  const [start] = await checkDrive(visitor);
  const poseAfterFrames = () => visitor.ask(async (scene) => {
    for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
    return scene.pose;
  });
  await visitor.page.evaluate(() => ["replay", "pause"].forEach((id) => document.getElementById(id).click()));
  await visitor.searched();
  assertNear(await poseAfterFrames(), start, 0);
  await visitor.button("Play");
  assert(apart(await poseAfterFrames(), start) > 0);
});

scenario("the arrow keys move and turn the car", { hash: "#scene=car" }, async (visitor) => {
  await visitor.page.press("#start", "ArrowRight");
  await visitor.page.press("#start-heading", "ArrowLeft");
  assert.deepEqual((await visitor.state()).start, [3, 8.5, 355]);
  await checkDrive(visitor);
});

scenario("a malformed address is explained, as text, and changes nothing", { hash: "#scene=car&radius=99" }, async (visitor) => {
  await visitor.says(/not valid: radius must be/);
  const faults = {
    "scene=<img src=x onerror=f()>": /scene must be one of crowd, mesh, car, fleet, not "<img src=x/,
    "scene=constructor": /scene must be one of/,
    "scene=car&<b>=1": /no setting called "<b>"/,
    "radius=0.3&agents=1000": /agents must be a whole number from 1 to 100/,
    "walls=AAAA": /walls must be 267 letters/,
    "scene=mesh&radius=NaN": /radius must be .* from 0 to 2.5/,
    "scene=mesh&obstacles=1,1,2,0,99": /obstacles must be .* 3 to 8 sides/,
    "scene=car&goal=1,%": /goal must be x,y,degrees/,
    "scene=car&reverses=perhaps": /reverses must be one of yes, no/,
    "scene=fleet&robots=1,1,0,0,0,0_1,1,0,1,0,0": /robots must be .* on different cells/,
  };
  for (const [hash, message] of Object.entries(faults)) {
    await visitor.page.evaluate((text) => new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      location.hash = text;
    }), hash);
    await visitor.says(message);
    assert.equal(await visitor.page.locator("#status *, img").count(), 0);
    assert.notEqual((await visitor.state()).radius, 0.3);
  }
  await visitor.button("10 fewer");
  await visitor.says(/^Drag from a robot/);
});

scenario("a map that is all wall is reported, and can be dug out", { hash: `#agents=1&walls=${"_".repeat(267)}` }, async (visitor) => {
  await visitor.says(/refused this crowd/);
  await visitor.tool("Erase");
  await visitor.drag([10.5, 20.5], [30.5, 20.5]);
  assert.equal(await visitor.ask(({ agents }) => agents.length), 2);
});
