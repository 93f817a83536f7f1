// What the browser tests share: one Chromium, a server of build/web, and a visitor with a mouse or with fingers.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

export const desktop = { viewport: { width: 1060, height: 760 } };
export const phone = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const landscape = { ...phone, viewport: { width: 750, height: 342 } };

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
assert(executablePath, "no chromium on PATH");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const { server, url } = await serve(0);
after(() => browser.close().then(() => server.close()));

let visits = 0;

/** Someone who uses a page. Anything not here is done through `page`, which is Playwright's. */
export class Visitor {
  constructor(page, devtools) {
    this.page = page;
    this.devtools = devtools;
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
  }

  /** Loads an address afresh, such as "index.html#size=32", and waits until the selector `ready` matches. */
  async open(address, ready) {
    const target = new URL(address, url);
    target.search = `visit=${++visits}`; // an address that differed only after its # would not load the page again
    await this.page.goto(target.href);
    await this.page.waitForSelector(ready, { state: "attached" });
  }

  text = (id) => this.page.textContent(`#${id}`);
  figure = async (id) => parseFloat((await this.text(id)).replaceAll(",", ""));
  picture = (id) => this.page.$eval(`#${id}`, (canvas) => canvas.toDataURL());
  box = (id) => this.page.locator(`#${id}`).boundingBox();

  /** Chooses options by their labels, as in `set({ size: 32 })`. */
  async set(choices) {
    for (const [id, label] of Object.entries(choices)) await this.page.selectOption(`#${id}`, { label: String(label) });
  }

  /** Sends "touchStart" or "touchMove" with every finger that is down, each {x, y, id}, or "touchEnd" with those lifted. */
  async touch(type, touchPoints = []) {
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await this.page.evaluate(() => new Promise(requestAnimationFrame)); // the page hears of moves just before a frame
  }

  /** Saves a screenshot in build/web-shots. */
  shoot = (name) =>
    this.page.screenshot({ path: fileURLToPath(new URL(`../build/web-shots/${name}.png`, import.meta.url)) });
}

// A tab is kept for each device, as starting one costs more than most tests do.
const tabs = new Map();

async function visitorOn(device, Kind) {
  if (tabs.get(device)?.constructor !== Kind) {
    await tabs.get(device)?.page.context().close();
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(120_000); // CI compiles beside these tests
    tabs.set(device, new Kind(page, await page.context().newCDPSession(page)));
  }
  return tabs.get(device);
}

/**
 * Returns `scenario(name, [{ device, hash }], steps)`, which declares a test of the page `file`. The steps are given a
 * visitor of class `Kind` once the selector `ready` matches, and the test's context. Any error in the page fails it.
 */
export function scenariosOf(file, ready, Kind = Visitor) {
  return (name, ...rest) => {
    const steps = rest.pop();
    const { device = desktop, hash = "" } = rest[0] ?? {};
    test(name, async (context) => {
      const visitor = await visitorOn(device, Kind);
      visitor.errors.length = 0;
      await visitor.open(file + hash, ready);
      await steps(visitor, context);
      assert.deepEqual(visitor.errors, []);
    });
  };
}
