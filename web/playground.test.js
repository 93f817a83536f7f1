// Uses the built playground in Chromium as a visitor would. Screenshots go to build/web-shots.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
assert(executablePath, "no chromium on PATH");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const { server, url } = await serve(0);
const page = await browser.newPage({ viewport: { width: 1060, height: 760 } });
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
after(() => browser.close().then(() => server.close()));

const text = (id) => page.textContent(`#${id}`);
const figure = async (id) => parseFloat((await text(id)).replaceAll(",", ""));
const picture = (id) => page.$eval(`#${id}`, (canvas) => canvas.toDataURL());
const tool = (name) => page.getByLabel(name).check();
const shoot = (name) =>
  page.screenshot({ path: fileURLToPath(new URL(`../build/web-shots/${name}.png`, import.meta.url)) });

async function set(choices) {
  for (const [id, label] of Object.entries(choices)) await page.selectOption(`#${id}`, { label: String(label) });
}

/** Drags through cells, from the first of them or from a marker. */
async function drag(cells, marker) {
  const box = await page.locator("#board").boundingBox();
  const scale = box.width / Number(await page.inputValue("#size"));
  const move = ([x, y]) => page.mouse.move(box.x + (x + 0.5) * scale, box.y + (y + 0.5) * scale);
  await (marker ? page.hover(`#${marker}`) : move(cells[0]));
  await page.mouse.down();
  for (const cell of cells) await move(cell);
  await page.mouse.up();
}

/** An empty 32 x 32 map with its ends 20 cells apart, and a brush of one cell. */
async function emptyField() {
  await set({ generator: "Empty", size: 32 });
  await drag([[5, 16]], "start");
  await drag([[25, 16]], "goal");
  await page.fill("#brush", "0");
}

function scenario(name, steps) {
  test(name, async (context) => {
    await page.goto(url);
    await page.waitForFunction(() => document.getElementById("cost").textContent !== "–");
    await steps(context);
    assert.deepEqual(errors.splice(0), []);
  });
}

scenario("the ends move by pointer and by key", async () => {
  await emptyField();
  assert.equal(await figure("cost"), 20);
  await page.press("#goal", "ArrowRight");
  assert.equal(await figure("cost"), 21);
  await drag([[-2, 16]], "start");
  assert.equal(await figure("cost"), 26);
});

scenario("walls lengthen the path, then cut it, and can be erased", async () => {
  await emptyField();
  await drag([[15, 0], [15, 24]]);
  assert((await figure("cost")) > 27);
  await drag([[15, 24], [15, 31]]);
  assert.equal(await text("cost"), "No path");
  assert.match(await text("problem"), /^No path: nothing leads/);
  await shoot("no-path");
  await tool("Erase");
  await drag([[15, 16]]);
  assert.equal(await figure("cost"), 20);
  assert.equal(await text("problem"), "");
  await set({ unit: 2 });
  assert.equal(await text("cost"), "No path");
  await set({ unit: 1 });
  await drag([[15, 5]], "goal");
  assert.match(await text("problem"), /does not fit at the goal/);
});

scenario("terrain costs what its button says, under any brush", async () => {
  await emptyField();
  for (const [name, brush, cost] of [["Mud", "0", 22], ["Water", "0", 27], ["Mud", "1", 26]]) {
    await tool(name);
    await page.fill("#brush", brush);
    await drag([[15, 0], [15, 31]]);
    assert.equal(await figure("cost"), cost);
  }
});

scenario("exact algorithms agree on cost and differ in work", async () => {
  const best = await figure("cost");
  assert(await page.isDisabled("#heuristic"));
  const work = new Set([await figure("work")]);
  await set({ algorithm: "A*" });
  for (const heuristic of ["Octile", "Euclidean", "Chebyshev", "Manhattan", "Octile ×1.5"]) {
    await set({ heuristic });
    const cost = await figure("cost");
    assert(/Manhattan|×/.test(heuristic) ? cost >= best && cost <= 1.5 * best : cost === best, heuristic);
    work.add(await figure("work"));
  }
  await set({ algorithm: "Dijkstra" });
  assert.equal(await figure("cost"), best);
  work.add(await figure("work"));
  assert.equal(work.size, 7);
  await set({ algorithm: "BFS" });
  assert((await figure("cost")) >= best);
});

scenario("smoothing shortens the line, and a curve bends it", async () => {
  const raw = await figure("cost");
  await set({ smoothing: "Taut" });
  assert((await figure("cost")) < raw);
  const taut = await picture("overlay");
  await set({ algorithm: "A*", smoothing: "Curve" });
  assert((await figure("cost")) > 0);
  assert.notEqual(await picture("overlay"), taut);
  await shoot("curve");
});

scenario("each generator and seed gives its own map, with a path", async () => {
  const maps = new Set();
  for (const generator of ["Empty", "Worley", "Random", "Maze", "Perlin"]) {
    await set({ generator });
    assert((await figure("cost")) > 0, generator);
    maps.add(await picture("cells"));
  }
  const first = await picture("cells");
  await page.click("#another");
  assert.equal(maps.add(await picture("cells")).size, 6);
  await page.fill("#seed", "1");
  await page.press("#seed", "Enter");
  assert.equal(await picture("cells"), first);
});

scenario("the search spreads until it matches the shading", async () => {
  const [shaded, path] = [await picture("cells"), await picture("overlay")];
  await page.uncheck("#shade");
  assert.notEqual(await picture("cells"), shaded);
  const hiddenAtFirst = await page.evaluate((drawn) => {
    document.getElementById("watch").click();
    return document.getElementById("overlay").toDataURL() !== drawn;
  }, path);
  assert(hiddenAtFirst);
  await page.waitForFunction((end) => document.getElementById("cells").toDataURL() === end, shaded, { polling: 200 });
});

// The time is reported, not asserted: it depends on the machine.
scenario("a 512 x 512 map answers and redraws", async (context) => {
  await set({ size: 512 });
  for (const [generator, algorithm] of [
    ...["Perlin", "Worley", "Maze", "Random"].map((name) => [name, "Pathfinder"]),
    ["Perlin", "A*"],
    ["Perlin", "Dijkstra"],
  ]) {
    await set({ generator, algorithm });
    assert((await figure("cost")) > 256);
    const times = await page.evaluate(async () => {
      const taken = [];
      while (taken.length < 11) {
        await new Promise(requestAnimationFrame);
        document.getElementById("unit").dispatchEvent(new Event("change"));
        taken.push(parseFloat(document.getElementById("frame").textContent));
      }
      return taken.sort((a, b) => a - b);
    });
    context.diagnostic(`${generator}, ${algorithm}: query and redraw, median ${times[5]} ms, worst ${times[10]} ms`);
  }
});
