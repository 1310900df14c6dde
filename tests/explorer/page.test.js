// The explorer in Chromium, used as a person would. Run by browser.sh.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { Layout } from "../../tools/serve/page/layout.js";
import { DESKTOP, PHONE, launch } from "./launch.js";

const CORNERS = "7k/8/8/8/8/8/8/R6K_w_-_-_0_1"; // mate in 9
const MATE_IN_2 = "7k/8/5K2/8/8/8/8/R7_w_-_-_0_1";

let running;
before(async () => (running = await launch()));
after(() => running.stop());

/** Runs `steps` on a fresh page, which must throw nothing and load nothing from elsewhere. */
function scenario(name, link, steps, device = DESKTOP) {
  test(name, async () => {
    const page = await running.browser.newPage({ ...device, reducedMotion: "reduce" });
    page.setDefaultTimeout(60000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security") && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(running.url) || faults.push(request.url()));
    await page.goto(running.url + link);
    await steps(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const piece = (page, name) => page.getByRole("img", { name, exact: true });
const linkedFen = (page) => new URL(page.url()).searchParams.get("fen");

/** Where a square of an 8×8 board is on the screen, judged by the board's own outline. */
async function spot(page, [file, rank]) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.locator("#squares .light").boundingBox();
  const cell = box.width / 8;
  return [box.x + (file.charCodeAt(0) - 96.5) * cell, box.y + (8.5 - rank) * cell];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await spot(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, to)), { steps: 3 });
  await page.mouse.up();
}

async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

async function chooseBoard(page, files, ranks) {
  await page.fill("#files", String(files));
  await enter(page, "#ranks", String(ranks));
}

scenario("sets up a position, and goes back and forward", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates in 9 moves");
  await drag(page, "h1", "g6");
  await sees(page, "#headline", /White mates in 1 move$/);
  assert.equal(linkedFen(page), "7k/8/6K1/8/8/8/8/R7_w_-_-_0_1");
  assert.deepEqual(await page.locator("#moves .best button").allTextContents(), ["Ra8#"]);
  await page.getByLabel("Black to move").check();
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
  assert.ok(!page.url().includes("flip"));
});

scenario("steps through the best line, and downloads it", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  assert.equal(await page.locator("#line button").count(), 17);
  await press(page, "Next move");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#detail", "15 plies");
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
  await sees(page, "#rules", `Makruk’s count, with ${14 - 2 - cost} moves to spare`);
  await press(page, "Take back");
  await piece(page, "White rook on a1").waitFor();
  await drag(page, "f6", "g6");
  await sees(page, "#coach", "Kg6 is best.The table played Kg8. Your move.");
  await drag(page, "a1", "a8");
  await sees(page, "#coach", "You gave mate after 2 moves. Perfect play.");
});

scenario("says when a win is thrown away", `?fen=${MATE_IN_2}&tab=play`, async (page) => {
  await sees(page, "#headline", "White mates");
  await press(page, "Play White");
  await sees(page, "#coach", "Your move");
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
});

scenario("opens a heat map", `?fen=${CORNERS}`, async (page) => {
  await page.getByRole("tab", { name: "Heat map" }).click();
  await sees(page, "#legend", "White mates in 9 moves");
  await sees(page, "#legend", "Illegal15 squares"); // two kings, and 13 checks
  await page.mouse.move(...(await spot(page, "a1")));
  await sees(page, "#readout", "a1 · White rook · White mates in 9 moves");
  await page.locator("#heat-piece").getByLabel("White king").check();
  await sees(page, "#legend", "Illegal5 squares");
  await page.mouse.click(...(await spot(page, "g6")));
  await sees(page, "#headline", /White mates in 1 move$/);
  await page.reload();
  await sees(page, "#legend", "Illegal5 squares");
});

scenario("shows errors beside their cause, as text", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#headline", "White mates");
  await enter(page, "#paste", "7k/8/8/7/8/8/8/R6K w");
  await sees(page, "#paste-error", "rank 5");
  await chooseBoard(page, 500, 500);
  await sees(page, "#size-error", "mntb generate 500x500");
  await enter(page, "#square-fields input >> nth=0", "<b>z9</b>");
  await sees(page, "#squares-error", "“<b>z9</b>” is not a square from a1 to h8");
  await drag(page, "h1", "g7");
  await sees(page, "#board-error", /kings/i);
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

scenario("recovers from a bad link", "?fen=nonsense", async (page) => {
  await sees(page, "#board-error", "nonsense");
  await enter(page, "#paste", "White: Kh1, Ra1; Black: Kh8");
  await sees(page, "#headline", "White mates in 9 moves");
});

scenario("opens a board's longest mate from the grid", "", async (page) => {
  await sees(page, "#headline", "White mates in 16 moves");
  await sees(page, "#rules .missed", "Misses Makruk’s count by 2 moves");
  const cell = page.getByLabel("8×10: 19 moves", { exact: true });
  assert.equal(await cell.textContent(), "+1");
  await cell.click();
  await sees(page, "#headline", "White mates in 19 moves");
  await sees(page, "#histogram", "812,800 legal positions");
  assert.equal(await page.locator(".chart rect").count(), 19);
});

scenario("works by keyboard", `?fen=${MATE_IN_2}`, async (page) => {
  await sees(page, "#headline", "White mates in 2 moves");
  await page.getByRole("link", { name: "All boards" }).focus();
  assert.ok(await page.locator("#board-keys").isHidden());
  for (const key of ["Tab", "n", "n", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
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
}, PHONE);

for (const [files, ranks, moves] of [[3, 200, 202], [200, 3, 202], [24, 24, 54]])
  scenario(`shows all of ${files}×${ranks} on a phone`, "", async (page) => {
    await sees(page, "#headline", "White mates in 16 moves");
    await chooseBoard(page, files, ranks);
    await sees(page, "#headline", `White mates in ${moves} moves`);
    await sees(page, "#rules .missed", "fifty-move");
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
