// What the page's tests share: one server and one browser, and a person's gestures.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, launch } from "./launch.js";

export const CORNERS = "7k/8/8/8/8/8/8/R6K_w_-_-_0_1"; // mate in 9
export const MATE_IN_2 = "7k/8/5K2/8/8/8/8/R7_w_-_-_0_1";

let running;
before(async () => (running = await launch()));
after(() => running.stop());

const faults = [];
const pages = new Map();

/** Runs in the page. The grid of boards is costly to draw and to search, so only the front page has it. */
function withoutGrid() {
  const { fetch } = window;
  if (location.search) window.fetch = (url, init) => (url.startsWith("api/longest") ? new Promise(() => {}) : fetch(url, init));
}

/** One page for each device, since a new one costs a process. */
async function pageFor(device) {
  if (pages.has(device)) return pages.get(device);
  const page = await running.browser.newPage({ ...device, reducedMotion: "reduce" });
  page.setDefaultTimeout(Number(process.env.TIMEOUT_SECONDS ?? 60) * 1000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.text().includes("Content Security") && faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(running.url) || faults.push(request.url()));
  await page.addInitScript(withoutGrid);
  pages.set(device, page);
  return page;
}

/** Runs `steps` on a freshly loaded page, which must throw nothing and load nothing from elsewhere. */
export function scenario(name, link, steps, device = DESKTOP) {
  test(name, async () => {
    const page = await pageFor(device);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    if (page.url().startsWith(running.url)) await page.evaluate(() => sessionStorage.clear());
    await page.goto(running.url + link);
    await steps(page);
    assert.deepEqual(faults.splice(0), []);
  });
}

export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const piece = (page, name) => page.getByRole("img", { name, exact: true });
export const openTab = (page, name) => page.getByRole("tab", { name }).click();

/** The link follows the page after a moment. */
export const linkHas = (page, key, value) => page.waitForURL((url) => url.searchParams.get(key) === value);

/** Where a square of a square board is on the screen, judged by the board's own outline. */
export async function spot(page, name, side = 8) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.locator("#squares .light").boundingBox();
  const cell = box.width / side;
  return [box.x + (name.charCodeAt(0) - 96.5) * cell, box.y + (side + 0.5 - name.slice(1)) * cell];
}

export async function drag(page, from, to, side = 8) {
  await page.mouse.move(...(await spot(page, from, side)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, to, side)), { steps: 3 });
  await page.mouse.up();
}

export async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

export async function chooseBoard(page, files, ranks) {
  await page.fill("#files", String(files));
  await enter(page, "#ranks", String(ranks));
}

/** Keeps back the replies that match, until the function that it returns lets them go, last first. */
export async function holdReplies(page, pattern) {
  const held = [];
  let holding = true;
  const letGo = (route) => route.continue().catch(() => {}); // the page may have given it up
  await page.route(pattern, (route) => (holding ? held.push(route) : letGo(route)));
  return async () => {
    holding = false;
    for (const route of held.reverse()) await letGo(route);
  };
}
