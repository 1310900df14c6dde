// A short visit in Firefox. Puppeteer drives it, since Playwright needs a build of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, GAME, find, launch } from "./launch.js";

const startFirefox = () =>
  puppeteer.launch({ browser: "firefox", executablePath: find("FIREFOX", "firefox-esr"), defaultViewport: DESKTOP.viewport });

test("works in Firefox", async (context) => {
  const { url, browser, stop } = await launch(startFirefox);
  context.after(stop);
  const page = await browser.newPage();
  page.setDefaultTimeout(60000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const sees = (id, text) =>
    page.waitForFunction((name, words) => document.getElementById(name).textContent.includes(words), {}, id, text);
  await page.goto(`${url}?fen=4k/5/4K/5/R4_w_-_-_0_1`);
  await sees("line", "Ra5#");
  await page.keyboard.press("ArrowRight");
  await sees("headline", "Checkmate");
  await page.click("#tab-heat");
  await sees("legend", "Checkmate");
  await page.hover('[aria-label="White rook on a5"]');
  await page.mouse.down();
  await page.mouse.move(5, 300, { steps: 3 });
  await page.mouse.up();
  await sees("headline", "Draw");
  await page.$eval("#paste", (box, text) => (box.value = text), GAME);
  await page.focus("#paste");
  await page.keyboard.press("Enter");
  await sees("review-summary", "White lost 1 result");
  await sees("plot", "Rd3??");
  await page.select("#rule", "fifty");
  await sees("clock-limit", "of 100 plies");
  await page.click("#line-next");
  await page.click("#tab-play");
  await sees("study-ending", "KPvK");
  await page.click("#study");
  await sees("coach", "Find the one move that wins.Your move.");
  await page.reload();
  await sees("coach", "Find the one move that wins.Your move.");
  assert.deepEqual(faults, []);
});
