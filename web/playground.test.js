// Uses the built playground in Chromium as a visitor would. Screenshots go to build/web-shots.
import assert from "node:assert/strict";
import { Visitor, desktop, landscape, phone, scenariosOf } from "./harness.js";

const ready = '#cost:not(:text-is("–"))';

/** An empty 32 x 32 map with its ends 20 cells apart. */
const field = "#generator=empty&size=32&start=5,16&goal=25,16";

class Player extends Visitor {
  tool = (name) => this.page.getByLabel(name).check();
  visit = (hash) => this.open(`index.html${hash}`, ready);
  scrolled = () => this.page.evaluate(() => scrollY);

  /** Changes the address of the open page. */
  paste = (hash) =>
    this.page.evaluate((to) => new Promise((done) => {
      addEventListener("hashchange", () => done(), { once: true });
      location.hash = to;
    }), hash);

  /** Returns a setting as the address has it now. */
  stored = (name) => this.page.evaluate((key) => new URLSearchParams(location.hash.slice(1)).get(key), name);

  /** Returns the points on the screen at the centres of cells. */
  async points(cells) {
    const box = await this.box("board");
    const scale = box.width / Number(await this.page.inputValue("#size"));
    return cells.map(([x, y]) => ({ x: box.x + (x + 0.5) * scale, y: box.y + (y + 0.5) * scale }));
  }

  /** Drags the mouse through cells, from the first of them or from a marker. */
  async drag(cells, marker) {
    const points = await this.points(cells);
    const { mouse } = this.page;
    await (marker ? this.page.hover(`#${marker}`) : mouse.move(points[0].x, points[0].y));
    await mouse.down();
    for (const { x, y } of points) await mouse.move(x, y);
    await mouse.up();
  }

  /** Moves one finger through points on the screen. It rests before it lifts, so that it flings nothing. */
  async swipe([first, ...rest]) {
    await this.touch("touchStart", [first]);
    for (const point of rest) await this.touch("touchMove", [point]);
    await this.page.waitForTimeout(120);
    await this.touch("touchEnd");
  }

  /** Makes the field with the controls, and takes a brush of one cell. */
  async emptyField() {
    await this.set({ generator: "Empty", size: 32 });
    await this.drag([[5, 16]], "start");
    await this.drag([[25, 16]], "goal");
    await this.page.fill("#brush", "0");
  }

  /** Returns whether the overlay has anything at the centre of each cell. */
  async covers(cells) {
    const size = Number(await this.page.inputValue("#size"));
    return this.page.$eval("#overlay", (canvas, [list, side]) => {
      const pixel = (along) => ((along + 0.5) * canvas.width) / side;
      return list.map(([x, y]) => canvas.getContext("2d").getImageData(pixel(x), pixel(y), 1, 1).data[3] > 0);
    }, [cells, size]);
  }

  async assertInView(id) {
    const { x, y, width, height } = await this.box(id);
    const screen = this.page.viewportSize();
    assert(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${id} is out of view`);
  }
}

const scenario = scenariosOf("index.html", ready, Player);
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

scenario("the ends move by pointer and by key", async (v) => {
  await v.emptyField();
  assert.equal(await v.figure("cost"), 20);
  await v.page.press("#goal", "ArrowRight");
  assert.equal(await v.figure("cost"), 21);
  await v.drag([[-2, 16]], "start");
  assert.equal(await v.figure("cost"), 26);
});

scenario("walls lengthen the path, then cut it, and can be erased", async (v) => {
  await v.emptyField();
  await v.drag([[15, 0], [15, 24]]);
  assert((await v.figure("cost")) > 27);
  await v.drag([[15, 24], [15, 31]]);
  assert.equal(await v.text("cost"), "No path");
  assert.match(await v.text("problem"), /^No path: nothing leads/);
  await v.shoot("no-path");
  await v.tool("Erase");
  await v.drag([[15, 16]]);
  assert.equal(await v.figure("cost"), 20);
  assert.equal(await v.text("problem"), "");
  await v.set({ unit: 2 });
  assert.equal(await v.text("cost"), "No path");
  await v.set({ unit: 1 });
  await v.drag([[15, 5]], "goal");
  assert.match(await v.text("problem"), /does not fit at the goal/);
});

scenario("terrain costs what its button says, under any brush", async (v) => {
  await v.emptyField();
  for (const [name, brush, cost] of [["Mud", "0", 22], ["Water", "0", 27], ["Mud", "1", 26]]) {
    await v.tool(name);
    await v.page.fill("#brush", brush);
    await v.drag([[15, 0], [15, 31]]);
    assert.equal(await v.figure("cost"), cost);
  }
});

scenario("exact algorithms agree on cost and differ in work", async (v) => {
  const best = await v.figure("cost");
  assert(await v.page.isDisabled("#heuristic"));
  const work = new Set([await v.figure("work")]);
  await v.set({ algorithm: "A*" });
  for (const heuristic of ["Octile", "Euclidean", "Chebyshev", "Manhattan", "Octile ×1.5"]) {
    await v.set({ heuristic });
    const cost = await v.figure("cost");
    assert(/Manhattan|×/.test(heuristic) ? cost >= best && cost <= 1.5 * best : cost === best, heuristic);
    work.add(await v.figure("work"));
  }
  await v.set({ algorithm: "Dijkstra" });
  assert.equal(await v.figure("cost"), best);
  work.add(await v.figure("work"));
  assert.equal(work.size, 7);
  await v.set({ algorithm: "BFS" });
  assert((await v.figure("cost")) >= best);
});

scenario("smoothing has a cost of its own, which is less, and a curve bends it", async (v) => {
  const raw = await v.figure("cost");
  assert.equal(await v.text("smoothed"), "–");
  await v.set({ smoothing: "Taut" });
  assert.equal(await v.figure("cost"), raw);
  assert((await v.figure("smoothed")) < raw);
  const taut = await v.picture("overlay");
  await v.set({ algorithm: "A*", smoothing: "Curve" });
  assert((await v.figure("smoothed")) > 0);
  assert.notEqual(await v.picture("overlay"), taut);
  await v.shoot("curve");
});

scenario("each generator and seed gives its own map, with a path", async (v) => {
  const maps = new Set();
  for (const generator of ["Empty", "Worley", "Random", "Maze", "Perlin", "Terrain"]) {
    await v.set({ generator });
    assert((await v.figure("cost")) > 0, generator);
    maps.add(await v.picture("cells"));
  }
  const first = await v.picture("cells");
  await v.page.click("#another");
  assert.equal(maps.add(await v.picture("cells")).size, 7);
  await v.page.fill("#seed", "1");
  await v.page.press("#seed", "Enter");
  assert.equal(await v.picture("cells"), first);
});

scenario("the search spreads until it matches the shading", async (v) => {
  const [shaded, path] = [await v.picture("cells"), await v.picture("overlay")];
  await v.page.uncheck("#shade");
  assert.notEqual(await v.picture("cells"), shaded);
  const hiddenAtFirst = await v.page.evaluate((drawn) => {
    document.getElementById("watch").click();
    const verdict = document.getElementById("verdict").textContent;
    return document.getElementById("overlay").toDataURL() !== drawn && verdict === "The search is spreading.";
  }, path);
  assert(hiddenAtFirst);
  await v.page.waitForFunction((end) => document.getElementById("cells").toDataURL() === end, shaded, { polling: 200 });
  await v.page.waitForSelector('#verdict:text-is("This is the shortest path.")');
});

scenario("a 512 x 512 map answers, and is shaded once the input rests", { hash: "#generator=perlin&size=512" }, async (v) => {
  for (const choices of [{ algorithm: "Dijkstra" }, { algorithm: "A*" }, { algorithm: "Pathfinder", generator: "Maze" }]) {
    await v.set(choices);
    assert((await v.figure("cost")) > 256);
  }
  const unshaded = await v.page.evaluate(() => {
    document.getElementById("unit").dispatchEvent(new Event("change"));
    return document.getElementById("cells").toDataURL();
  });
  await v.page.waitForFunction((was) => document.getElementById("cells").toDataURL() !== was, unshaded, { polling: 200 });
});

scenario("a large unit is not moved away from a goal that is painted over", async (v) => {
  await v.emptyField();
  await v.page.fill("#brush", "2");
  await v.drag([[22, 16], [28, 16]]);
  await v.set({ unit: 2 });
  assert.equal(await v.text("cost"), "No path");
  assert.equal(await v.text("problem"), "No path: a unit of size 2 does not fit at the goal.");
  assert.deepEqual(await v.page.locator(".cramped").allTextContents(), ["G"]);
});

scenario("a large unit enters a pen only by a door that is wide enough", { hash: field }, async (v) => {
  await v.page.fill("#brush", "0");
  await v.drag([[22, 15], [22, 13], [28, 13], [28, 19], [22, 19], [22, 18]]);
  await v.set({ unit: 2 });
  assert.equal(await v.figure("cost"), 20);
  await v.set({ unit: 3 });
  assert.match(await v.text("problem"), /^No path: nothing wide enough for a unit of size 3/);
  await v.shoot("pen");
});

scenario("a body is drawn over its marker, also against the map's edge", { hash: `${field}&unit=3` }, async (v) => {
  assert.deepEqual(await v.covers([[26, 15], [26, 17], [27, 16], [4, 15], [3, 16]]), [true, true, false, true, false]);
  await v.drag([[31, 16]], "goal");
  assert.equal(await v.figure("cost"), 25);
  assert.deepEqual(await v.covers([[31, 15], [31, 17], [31, 18]]), [true, true, false]);
});

// Two rooms of 2 x 2 share only the goal's cell. The better centred one is sealed, and the other opens to the west.
scenario("a unit takes the place over its marker that it can reach", { hash: field }, async (v) => {
  await v.page.fill("#brush", "0");
  await v.drag([[24, 14], [26, 14], [26, 15], [27, 15], [27, 18], [24, 18], [24, 17]]);
  await v.set({ unit: 2 });
  assert.equal(await v.figure("cost"), 19);
  assert.deepEqual(await v.covers([[25, 15], [25, 16], [26, 17]]), [true, true, false]);
});

scenario("the opening map has a path for every size of unit", async (v) => {
  await v.shoot("opening");
  for (const unit of await v.page.locator("#unit option").allTextContents()) {
    await v.set({ unit });
    assert((await v.figure("cost")) > 100, `size ${unit}`);
  }
});

for (const [name, device] of Object.entries({ desktop, phone, landscape })) {
  const hash = "#generator=empty&size=32&start=16,0&goal=16,31&unit=2&drawn=1007n1x1n1x";
  scenario(`${name}: a message is in view, and neither hides nor moves the board`, { device, hash }, async (v) => {
    assert.match(await v.text("problem"), /does not fit at the goal/);
    await v.assertInView("problem");
    for (const id of ["board", "start", "goal"]) {
      await v.assertInView(id);
      assert(!overlap(await v.box("problem"), await v.box(id)), id);
    }
    await v.shoot(`${name}-message`);
    const board = await v.box("board");
    await v.page.press("#goal", "ArrowUp");
    assert.equal(await v.text("problem"), "");
    assert.deepEqual(await v.box("board"), board);
  });
}

for (const [name, device] of Object.entries({ phone, landscape })) {
  scenario(`${name}: a finger scrolls the controls, and the search spreads in view`, { device }, async (v) => {
    await v.shoot(name);
    const controls = await v.page.locator("aside").boundingBox();
    assert(controls.width >= 250);
    const bottom = device.viewport.height - 10;
    await v.swipe([0, 40, 80, 120, 160].map((up) => ({ x: controls.x + 20, y: bottom - up })));
    await v.page.waitForFunction(() => scrollY > 100);
    await v.page.tap("#watch");
    await v.assertInView("board");
    const [board, button] = [await v.box("board"), await v.box("watch")];
    assert(board.width >= 300 && !overlap(board, button));
    assert.equal(await v.page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
    await v.shoot(`${name}-watch`);
  });
}

scenario("a finger draws, drags an end and taps Undo", { device: phone, hash: field }, async (v) => {
  await v.swipe(await v.points([[15, 0], [15, 16], [15, 31]]));
  assert.equal(await v.text("cost"), "No path");
  assert.equal(await v.scrolled(), 0);
  await v.swipe(await v.points([[25, 16], [18, 16], [10, 16]]));
  assert.equal(await v.figure("cost"), 5);
  await v.page.tap("#undo");
  await v.page.waitForSelector('#cost:text-is("No path")');
});

scenario("a second finger paints nothing while the first holds an end", { device: phone, hash: field }, async (v) => {
  const [goal, moved, top, bottom] = await v.points([[25, 16], [29, 16], [15, 4], [15, 28]]);
  await v.touch("touchStart", [{ ...goal, id: 0 }]);
  await v.touch("touchStart", [{ ...goal, id: 0 }, { ...top, id: 1 }]);
  await v.touch("touchMove", [{ ...goal, id: 0 }, { ...bottom, id: 1 }]);
  await v.touch("touchEnd", [{ ...bottom, id: 1 }]);
  await v.touch("touchMove", [{ ...moved, id: 0 }]);
  await v.touch("touchEnd");
  assert.equal(await v.figure("cost"), 24);
  assert.equal(await v.stored("drawn"), null);
});

scenario("two fingers that land together leave no mark", { device: phone, hash: field }, async (v) => {
  const before = await v.picture("cells");
  const fingers = async (...cells) => (await v.points(cells)).map((point, id) => ({ ...point, id }));
  await v.touch("touchStart", await fingers([12, 16]));
  assert.notEqual(await v.picture("cells"), before);
  await v.touch("touchStart", await fingers([12, 16], [18, 16]));
  await v.touch("touchMove", await fingers([12, 10], [18, 10]));
  await v.touch("touchEnd");
  assert.equal(await v.picture("cells"), before);
  assert(await v.page.isDisabled("#undo"));
});

scenario("Undo takes back a new map, a moved end and each stroke", async (v) => {
  const state = async () => [await v.text("cost"), await v.picture("cells"), await v.page.inputValue("#seed")];
  const edits = [
    () => v.drag([[30, 64], [100, 64]]),
    () => v.tool("Erase").then(() => v.drag([[64, 30], [64, 100]])),
    () => v.drag([[64, 40]], "goal"),
    () => v.page.click("#another"),
  ];
  const states = [];
  for (const edit of edits) {
    states.push(await state());
    await edit();
    assert.notDeepEqual(await state(), states.at(-1));
  }
  while (states.length > 0) {
    await (states.length % 2 ? v.page.click("#undo") : v.page.keyboard.press("Control+z"));
    assert.deepEqual(await state(), states.pop());
  }
  assert(await v.page.isDisabled("#undo"));
});

scenario("inexact searches are marked, and compared with the shortest path", async (v) => {
  const best = await v.text("cost");
  for (const [choices, reason] of [
    [{ algorithm: "BFS" }, "BFS"],
    [{ algorithm: "A*", heuristic: "Manhattan" }, "Manhattan"],
    [{ heuristic: "Octile ×1.5" }, "weight"],
    ...["Octile", "Euclidean", "Chebyshev"].map((heuristic) => [{ heuristic }]),
    ...["Dijkstra", "Map index", "Pathfinder"].map((algorithm) => [{ algorithm }]),
  ]) {
    await v.set(choices);
    assert.equal(await v.page.isVisible("#inexact"), Boolean(reason), JSON.stringify(choices));
    assert.match(await v.text("verdict"), RegExp(reason ? `^Inexact: .*${reason}.*\\(${best};` : "^This is the shortest"));
  }
});

scenario("near-shortest stands beside exact, for any unit and after an edit", async (v) => {
  for (const unit of [1, 3]) {
    await v.set({ algorithm: "Near-shortest", unit });
    await v.drag([[40, 60 + 5 * unit], [70, 60 + 5 * unit]]);
    const [cost, expanded, verdict] = [await v.figure("cost"), await v.figure("expanded"), await v.text("verdict")];
    assert(await v.page.isVisible("#inexact"));
    assert(await v.page.isDisabled("#watch"));
    await v.shoot(`near-shortest-${unit}`);
    await v.set({ algorithm: "A*" });
    const best = await v.figure("cost");
    assert(verdict.includes(`(${best.toFixed(2)};`), verdict);
    assert(cost >= best && cost < 1.1 * best);
    assert(expanded < (await v.figure("expanded")));
  }
});

scenario("a bad seed is refused, and the map still follows its settings", async (v) => {
  await v.set({ generator: "Maze" });
  const maze = await v.picture("cells");
  for (const seed of ["", "-1", "1.5", "4294967296"]) {
    await v.set({ generator: "Empty" });
    await v.page.fill("#seed", seed);
    await v.set({ generator: "Maze" });
    assert.equal(await v.text("notice"), "The seed must be a whole number from 0 to 4294967295, so it stays at 1.");
    assert.equal(await v.page.inputValue("#seed"), "1");
    assert.equal(await v.picture("cells"), maze);
  }
  await v.page.fill("#seed", "-1");
  await v.page.click("#another");
  assert.match(await v.text("notice"), /stays at 1/);
  assert.equal(await v.picture("cells"), maze);
});

for (const [press, device] of Object.entries({ click: desktop, tap: phone })) {
  scenario(`a ${press} on "New map" takes a typed seed, and then the next`, { device }, async (v) => {
    await v.page.fill("#seed", "");
    await v.page.keyboard.type("42");
    await v.page[press]("#another");
    assert.equal(await v.stored("seed"), "42");
    const typed = await v.picture("cells");
    await v.page[press]("#another");
    assert.equal(await v.page.inputValue("#seed"), "43");
    await v.visit("#seed=42");
    assert.equal(await v.picture("cells"), typed);
  });
}

scenario("the address brings back the settings, the ends and the drawing", async (v) => {
  await v.set({ size: 64, algorithm: "A*", heuristic: "Manhattan", unit: 2, smoothing: "Curve" });
  await v.page.click("#another");
  await v.page.uncheck("#shade");
  for (const [row, name] of ["Wall", "Mud", "Water", "Erase"].entries()) {
    await v.tool(name);
    await v.drag([[20, 15 + 16 * row], [63, 15 + 16 * row]]);
  }
  await v.drag([[25, 63]], "start");
  await v.drag([[50, 31]], "goal");
  await v.page.press("#goal", "ArrowLeft");
  const state = async () => [
    await v.page.$$eval("select, #seed", (controls) => controls.map((control) => control.value)),
    ...(await Promise.all([v.figure("cost"), v.picture("cells"), v.picture("overlay"), v.box("goal")])),
  ];
  const shared = await state();
  assert(shared[1] > 0);
  const hash = await v.page.evaluate(() => location.hash);
  await v.visit(hash);
  assert.deepEqual(await state(), shared);

  await v.visit(field);
  await v.paste(hash);
  assert.deepEqual(await state(), shared);
});

scenario("a malformed address is explained as text, over the opening map", async (v) => {
  const opening = await v.picture("cells");
  for (const [hash, reason] of [
    ["size=33", 'size must be one of 32, 64, 128, 256, 512, not "33"'],
    ["seed=-1", 'seed must be a whole number from 0 to 4294967295, not "-1"'],
    ["size=32&goal=32,0", 'goal must be 2 whole numbers from 0 to 31, not "32,0"'],
    ["start=1", 'start must be 2 whole numbers from 0 to 127, not "1"'],
    ["size=32&drawn=1025x", "drawn has more cells than the map"],
    ["drawn=12n3", "drawn must be runs of cells, such as 70n3x"],
    ["unit=2&unit=3", "unit is given twice"],
    ["constructor=1", 'there is no setting called "constructor"'],
    ["shade=%", 'shade must be one of on, off, not "%"'],
    ["shade=<b>bold</b>", 'shade must be one of on, off, not "<b>bold</b>"'],
  ]) {
    await v.paste(`#${hash}`);
    assert.equal(await v.text("notice"), `The address could not be read, so this is the opening map: ${reason}.`);
    assert.equal(await v.page.locator("#notice *").count(), 0);
    assert.equal(await v.picture("cells"), opening);
  }
  await v.visit("#size=64&seed=x");
  assert.match(await v.text("notice"), /seed must be/);
  assert.equal(await v.picture("cells"), opening);
  await v.shoot("bad-address");
});
