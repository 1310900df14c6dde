// The page with whole games: reviews, the clock, the ends of a game, and studies.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { GAME, PHONE } from "./launch.js";
import { CORNERS, MATE_IN_2, drag, enter, linkHas, openTab, piece, press, scenario, sees, spot } from "./scenario.js";

/** The way that the suggested move's arrow points: right, and up. */
async function arrowOf(page) {
  const [x1, y1, x2, y2] = await page.$eval(".arrow", (line) => ["x1", "y1", "x2", "y2"].map((name) => Number(line.getAttribute(name))));
  return [Math.sign(x2 - x1), Math.sign(y1 - y2)];
}

scenario("reviews a pasted game of 19 KB, with its text as text", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates");
  await enter(page, "#paste", GAME.replace("Rxa3", `Rxa3 {${"words ".repeat(3200)}}`));
  await sees(page, "#review-summary", "White lost 1 result");
  await sees(page, "#review-title", "<b>Müller</b> – Réti");
  assert.equal(await page.locator("#line [data-ply]").count(), 6);
  assert.equal(await page.locator("#plot [data-ply]").count(), 6);
  await page.locator("#plot [data-ply]").nth(4).click();
  await sees(page, "#line-note", /Rd3 gives up the win/);
  await press(page, "Load");
  await page.locator("#line .better").last().click();
  await sees(page, "#line-title", "Your moves");
  await page.reload();
  await press(page, "Back to the game");
  await sees(page, "#line-title", "The game");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#pgn")]);
  assert.match(await readFile(await download.path(), "utf8"), /\[Black "Réti"\][^]*Rd3\?\?\s\{[^]*1\/2-1\/2/);
});

scenario("opens a file of games, and one that no table answers", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates");
  const buffer = Buffer.from(`${GAME}\n[Event "Short"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n`, "latin1");
  await page.setInputFiles("#file", { name: "games.pgn", mimeType: "text/plain", buffer });
  await sees(page, "#review-games", "1. <b>Müller</b> – Réti");
  await page.selectOption("#review-games", "2");
  await sees(page, "#headline", "Checkmate: Black wins");
  await press(page, "Start of the line");
  await sees(page, "#headline", "No table");
  await drag(page, "e2", "e4");
  await sees(page, "#line", /^1\.e4$/);
  await page.setInputFiles("#file", { name: "a.fen", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${MATE_IN_2}`, "utf16le") });
  await sees(page, "#headline", "White mates in 2 moves");
});

scenario("points at the best move before a blunder, and keeps the line when nothing changes", "?start=7k/8/6K1/8/8/8/8/R7_w&moves=a1a7&ply=0", async (page) => {
  await drag(page, "a1", "g1");
  await sees(page, "#line", /Rg1\?!\(Ra8#\)/);
  await press(page, "Previous move");
  await sees(page, "#headline", "White mates in 1 move");
  assert.deepEqual(await arrowOf(page), [0, 1]);
  await press(page, "Next move");
  await sees(page, "#detail", "Black to move");
  for (const name of ["Load", "Place", "Open"]) await press(page, name);
  await page.selectOption("#fairy-list", { label: "camel" });
  await press(page, "Add");
  await sees(page, "#fairies", "L=C");
  await sees(page, "#line", "Rg1?!");
});

scenario("shows the clock, and which moves keep the win", "?fen=7k/8/8/8/4K3/8/P7/8_w_-_-_0_120", async (page) => {
  await sees(page, "#rules", "A win under the fifty-move rule");
  await enter(page, "#clock", "99");
  await sees(page, "#rules", "Distance to zeroing: 1 ply, with 1 left");
  await sees(page, "#moves-title", "2 keep the win");
  assert.deepEqual(await page.locator("#moves li:not(.worse) button").allTextContents(), ["a4", "a3"]);
  await sees(page, "#moves .worse", "cursed win");
  await drag(page, "e4", "e5");
  await sees(page, "#rules .missed", "A blessed loss: the fifty-move rule saves Black");
  await sees(page, "#line", /Ke5\?\?\(a4\) the count runs out/);
  await page.selectOption("#rule", "none");
  await sees(page, "#clock-limit", "has no limit");
  await sees(page, "#line", /^120\.Ke5K/);
  await linkHas(page, "rule", "none");
});

scenario("goes on with Makruk's count in a game, until it runs out", `?fen=${CORNERS}&rule=makruk`, async (page) => {
  await sees(page, "#rules", "17 plies, with 28 left");
  await enter(page, "#clock", "29");
  await sees(page, "#rules", "A cursed win: Makruk’s count draws it");
  await page.locator("#line [data-ply]").nth(1).click();
  await openTab(page, "Play");
  await page.getByRole("button", { name: "Play Black" }).dblclick();
  await sees(page, "#coach", /You play Black.*Your move/);
  await sees(page, "#rules", "with 1 left");
  await press(page, "Hint");
  const from = (await page.getByRole("img", { name: /^Black king/ }).getAttribute("aria-label")).slice(-2);
  await drag(page, from, /K(..)/.exec(await page.textContent("#readout"))[1]);
  await sees(page, "#coach", "The game is drawn by Makruk’s count.");
});

scenario("ends a game by repetition", `?start=${CORNERS}&play=b&tab=play&moves=a1a2_h8g8_a2a1_g8h8_a1a2_h8g8_a2a1`, async (page) => {
  await sees(page, "#coach", "Your move");
  await drag(page, "g8", "h8");
  await sees(page, "#coach", "The game is drawn by threefold repetition.");
  await drag(page, "h8", "g8");
  await sees(page, "#board-error", "The game is over");
});

scenario("has a line in a draw, and plays it", "?fen=2k2/5/5/2P2/2K2_w", async (page) => {
  await sees(page, "#line-title", "A testing line");
  const first = /\.(.*)/.exec(await page.locator("#line [data-ply]").first().textContent())[1];
  await openTab(page, "Play");
  await press(page, "Play Black");
  await sees(page, "#coach", `The table played ${first.replace("!", "")}.`);
});

scenario("draws a study to play", "?board=5x6&tab=play", async (page) => {
  await sees(page, "#study-ending", /^KPvK.*KRvK$/);
  await press(page, "Find one");
  await sees(page, "#coach", "Find the one move that wins.Your move.");
  await page.selectOption("#study-kind", "zugzwang");
  await press(page, "Find one");
  await sees(page, "#study-error", "KPvK on 5x6 has no such position");
  await openTab(page, "Moves");
  await sees(page, "#moves-title", "1 keeps the win");
});

scenario("keeps the board and the verdict in sight on a phone", `?fen=${MATE_IN_2}&tab=play`, async (page) => {
  const areInSight = () => page.$$eval("#verdict, #viewport", (nodes) =>
    nodes.map((node) => node.getBoundingClientRect()).every(({ top, bottom }) => top >= 0 && bottom <= innerHeight));
  await sees(page, "#headline", "White mates");
  for (const viewport of [{ width: 720, height: 390 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    await page.getByRole("button", { name: "Play White" }).tap();
    await sees(page, "#verdict", "Your move");
    assert.ok(await areInSight());
    for (const square of ["a1", "b1"]) await page.touchscreen.tap(...(await spot(page, square)));
    await sees(page, "#verdict", /Rb1 cost.*The table played/);
    assert.ok(await areInSight());
    await page.getByRole("button", { name: "Play again" }).tap();
    await piece(page, "White rook on a1").waitFor();
    await page.getByRole("button", { name: "End the game" }).tap();
  }
  await openTab(page, "Moves");
  await page.locator("#moves button").first().tap();
  await sees(page, "#detail", "Black to move");
  assert.ok(await areInSight());
}, PHONE);
