// The explorer in Chromium, used as a person would. Run by browser.sh.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Layout } from "../../tools/serve/page/layout.js";
import { PHONE } from "./launch.js";
import { CORNERS, MATE_IN_2, chooseBoard, drag, enter, linkHas, openTab, piece, press, scenario, sees, spot } from "./scenario.js";
import "./page_endings.js";
import "./page_games.js";
import "./page_network.js";

scenario("sets up a position, and goes back and forward", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates in 9 moves");
  await drag(page, "h1", "g6");
  await sees(page, "#headline", /White mates in 1 move$/);
  await linkHas(page, "fen", "7k/8/6K1/8/8/8/8/R7_w_-_-_0_1");
  assert.deepEqual(await page.locator("#moves .best button").allTextContents(), ["Ra8#"]);
  await press(page, "Black to move");
  await sees(page, "#detail", "Black to move");
  await page.goBack();
  await page.goBack();
  await sees(page, "#headline", "White mates in 9 moves");
  await page.goForward();
  await piece(page, "White king on g6").waitFor();
  await press(page, "Swap colours");
  await sees(page, "#headline", "Black mates in 1 move");
});

scenario("follows a link with a flipped board", `?fen=${CORNERS}&flip=1`, async (page) => {
  const box = await piece(page, "White rook on a1").boundingBox();
  const [x, y] = await spot(page, "h8");
  assert.ok(Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) < 2);
  await press(page, "Flip");
  await linkHas(page, "flip", null);
});

scenario("steps through the best line, and downloads it", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  await sees(page, "#rules", "17 plies, with 100 left");
  await press(page, "White to move");
  await press(page, "Next move");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#detail", "15 plies");
  await sees(page, "#rules", "15 plies, with 98 left");
  await linkHas(page, "moves", "2");
  await page.reload();
  await sees(page, "#detail", "15 plies");
  assert.equal(await page.locator("#line button").count(), 17);
  await press(page, "End of the line");
  await sees(page, "#headline", "Checkmate: White wins");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#pgn")]);
  assert.match(await readFile(await download.path(), "utf8"), /\[FEN "7k\/8[^]*9\.\sR\w+#\s1-0/);
});

scenario("plays to mate, and prices a mistake", `?fen=${MATE_IN_2}&tab=play`, async (page) => {
  await sees(page, "#headline", "White mates in 2 moves");
  await press(page, "Play White");
  await sees(page, "#coach", "Your move");
  await drag(page, "a1", "b2");
  await sees(page, "#board-error", "You cannot play a1 to b2");
  await drag(page, "a1", "b1");
  await sees(page, "#coach", /Rb1 cost \d moves?\..*The table played K.*Your move/);
  const cost = Number(/cost (\d)/.exec(await page.textContent("#coach"))[1]);
  await sees(page, "#headline", `White mates in ${1 + cost} moves`);
  await press(page, "Take back");
  await piece(page, "White rook on a1").waitFor();
  await drag(page, "f6", "g6");
  await sees(page, "#coach", "Kg6 is best.The table played Kg8. Your move.");
  await drag(page, "a1", "a8");
  await sees(page, "#coach", "You gave mate after 2 moves. Perfect play.");
  await press(page, "Play again");
  await sees(page, "#coach", "You play White.Your move.");
  await drag(page, "a1", "g1");
  await sees(page, "#coach", "The table played Kh7");
  await drag(page, "g1", "g8");
  await sees(page, "#coach", /Rg8 gives up the win.*Kxg8\. The game is drawn/);
});

scenario("plays the defence", `?fen=${MATE_IN_2}&tab=play`, async (page) => {
  await sees(page, "#headline", "White mates");
  await press(page, "Play Black");
  await sees(page, "#coach", "Your move");
  await press(page, "Hint");
  await drag(page, "h8", /K(..)/.exec(await page.textContent("#readout"))[1]);
  await sees(page, "#coach", "You are mated after 1 move");
  await enter(page, "#paste", "k7/8/1K6/8/8/8/8/7R w");
  await press(page, "Play Black");
  await sees(page, "#coach", /You are mated\.$/);
});

scenario("opens a heat map", `?fen=${CORNERS}`, async (page) => {
  await openTab(page, "Heat map");
  await sees(page, "#legend", "White mates in 9 moves");
  await sees(page, "#legend", "Illegal15 squares"); // two kings, and 13 checks
  await page.mouse.move(...(await spot(page, "a1")));
  await sees(page, "#readout", "a1 · White rook · White mates in 9 moves");
  await press(page, "White king");
  await sees(page, "#legend", "Illegal5 squares");
  await page.mouse.click(...(await spot(page, "g6")));
  await sees(page, "#headline", /White mates in 1 move$/);
  await linkHas(page, "piece", "g6");
  await page.reload();
  await sees(page, "#legend", "Illegal5 squares");
});

scenario("shows errors beside their cause, as text", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates");
  await enter(page, "#paste", "7k/8/8/7/8/8/8/R6K w");
  await sees(page, "#paste-error", "rank 5");
  await chooseBoard(page, 500, 500);
  await sees(page, "#size-error", "shows boards of up to");
  await page.locator("#size-error").getByLabel("Dismiss").click();
  await page.locator("#size-error").waitFor({ state: "hidden" });
  await enter(page, "#square-fields input >> nth=0", "g7");
  await sees(page, "#squares-error", /kings/i);
  await enter(page, "#square-fields input >> nth=0", "<b>z9</b>");
  await sees(page, "#squares-error", "“<b>z9</b>” is not a square from a1 to h8");
  await drag(page, "h1", "g7");
  await sees(page, "#detail", /kings/i);
  await drag(page, "g7", "g6");
  await sees(page, "#headline", "White mates in 1 move");
  assert.equal(await page.locator(".error:visible").count(), 0);
});

scenario("places pieces by name, and unfolds equal moves", "?board=3x40", async (page) => {
  await sees(page, "#headline", "White mates in 42 moves");
  const names = await page.locator("#square-fields label").allTextContents();
  assert.deepEqual(names, ["White king", "White rook", "Black king"]);
  for (const [index, square] of ["a1", "C1", "b40"].entries())
    await page.locator("#square-fields input").nth(index).fill(square);
  await press(page, "Place");
  await sees(page, "#moves-title", "43 legal moves");
  assert.ok((await page.locator("#moves button").count()) < 43);
  while (await page.locator(".more").count()) await page.locator(".more").first().click();
  assert.equal(await page.locator("#moves button").count(), 43);
});

scenario("takes its own links, and says when a piece list changes the board", "?board=5x5", async (page) => {
  await sees(page, "#headline", "White mates");
  await enter(page, "#paste", "White: Kh1, Ra1; Black: Kh8");
  await sees(page, "#paste-note", "do not fit 5x5");
  await enter(page, "#paste", new URL(`?fen=${MATE_IN_2}&tab=heat&piece=black-king`, page.url()).href);
  await sees(page, "#heat-piece [aria-pressed=true]", "Black king");
  await sees(page, "#headline", "White mates in 2 moves");
  await enter(page, "#paste", "k7/8/1K6/8/8/8/8/7R w - - 120 70");
  await sees(page, "#rules", "A cursed win: the fifty-move rule draws it");
  await enter(page, "#paste", "k7/8/1K6/8/8/8/8/7R w - 32 50 70");
  await sees(page, "#rules", "A cursed win: Makruk’s count draws it");
});

scenario("keeps a game until it is ended", `?fen=${CORNERS}&tab=play`, async (page) => {
  await sees(page, "#headline", "White mates");
  await press(page, "Play White");
  await drag(page, "a1", "g1");
  await sees(page, "#coach", "The table played");
  await press(page, "Flip");
  await press(page, "Swap colours");
  await page.reload();
  await sees(page, "#invitation", "Your game as White waits, after 1 move");
  await press(page, "Resume");
  await linkHas(page, "play", "w");
  await page.reload();
  await sees(page, "#coach", "Rg1 is best.The table played");
  await page.getByRole("button", { name: "Take back" }).dblclick();
  await sees(page, "#coach", "You play White.Your move.");
  assert.equal(await page.getAttribute("#flip", "aria-pressed"), "true");
});

scenario("recovers from a bad link", "?fen=nonsense", async (page) => {
  await sees(page, "#detail", "nonsense");
  await enter(page, "#paste", "White: Kh1, Ra1; Black: Kh8");
  await sees(page, "#headline", "White mates in 9 moves");
  await page.goBack();
  await sees(page, "#headline", "This link cannot be opened");
  assert.ok(await page.locator("#board").isHidden());
  for (const [board, words] of [["abc", "abc"], ["2x2", "no room"], ["3x1300", "1024"], ["100x100", "mntb generate 100x100"]]) {
    await page.goto(new URL(`?board=${board}`, page.url()).href);
    await sees(page, "#verdict", words);
  }
});

scenario("opens a board's longest mate from the grid", "", async (page) => {
  await sees(page, "#headline", "White mates in 16 moves");
  const cell = page.getByLabel("8×10: 19 moves", { exact: true });
  assert.equal(await cell.textContent(), "+1");
  await cell.click();
  await sees(page, "#headline", "White mates in 19 moves");
  await sees(page, "#histogram", "legal positions with White to move");
  assert.equal(await page.locator(".chart rect").count(), 19);
  await press(page, "Next move");
  await sees(page, "#histogram", /with Black to move.*This position: 18/);
  assert.match(await page.textContent(".chart .here"), /^Mate in 18:/);
});

scenario("works by keyboard", `?fen=${MATE_IN_2}`, async (page) => {
  await sees(page, "#headline", "White mates in 2 moves");
  await page.getByRole("link", { name: "All boards" }).focus();
  assert.ok(await page.locator("#board-keys").isHidden());
  for (const key of ["Tab", "Tab", "Tab", "n", "n", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.ok(await page.locator("#board-keys").isVisible());
  await piece(page, "White king on g6").waitFor();
  await page.getByRole("tab", { name: "Moves" }).press("ArrowRight");
  await sees(page, "#legend", "Illegal");
});

scenario("works by touch on a phone", `?fen=${MATE_IN_2}`, async (page) => {
  await sees(page, "#headline", "White mates in 2 moves");
  await page.touchscreen.tap(...(await spot(page, "f6")));
  await page.touchscreen.tap(...(await spot(page, "g6")));
  await sees(page, "#detail", "Black to move. 2 plies");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  const steps = await page.locator("#steps").boundingBox();
  assert.ok((await page.evaluate(() => scrollY)) + steps.y + steps.height <= PHONE.viewport.height);
  await openTab(page, "Heat map");
  await sees(page, "#legend", "Illegal");
  await page.touchscreen.tap(...(await spot(page, "b1")));
  await sees(page, "#readout", "b1 · White mates in 1 move");
  await page.touchscreen.tap(...(await spot(page, "b1")));
  await piece(page, "White rook on b1").waitFor();
}, PHONE);

for (const [files, ranks, moves] of [[3, 200, 202], [24, 24, 54]])
  scenario(`shows all of ${files}×${ranks} on a phone`, `?board=${files}x${ranks}`, async (page) => {
    await sees(page, "#headline", `White mates in ${moves} moves`);
    const overflows = () => page.$eval("#viewport", (box) =>
      box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
    assert.ok(!(await overflows()));
    await press(page, "Zoom in");
    assert.ok(await overflows());
    await press(page, "Next move");
    await sees(page, "#detail", `${2 * moves - 2} plies`);
  }, PHONE);

test("every square is found where it is drawn", () => {
  for (const [files, ranks] of [[1, 4], [8, 8], [3, 200], [199, 3], [7, 61], [64, 64]])
    for (const flipped of [false, true]) {
      const layout = new Layout({ files, ranks }, flipped, { width: 340, height: 460 }, 1);
      for (const square of layout.squares()) assert.deepEqual(layout.squareAt(layout.centre(square)), square);
    }
});
