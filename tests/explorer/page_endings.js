// The page with any material, variants and fairy pieces. Small boards keep the solves short.
import assert from "node:assert/strict";
import { PHONE } from "./launch.js";
import { drag, linkHas, openTab, piece, press, scenario, sees, spot } from "./scenario.js";

const ROOK = "4k/5/5/5/RK3_w_-_-_0_1";

scenario("adds and removes pieces", `?fen=${ROOK}`, async (page) => {
  await sees(page, "#headline", "White mates");
  await page.getByRole("button", { name: "Add a black knight" }).hover();
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, "a3", 5)), { steps: 3 });
  await page.mouse.up();
  await sees(page, "#statistics-title", "KRvKN on 5×5");
  await sees(page, "#moves .best", "Rxa3");
  await press(page, "Remove a piece");
  await page.mouse.click(...(await spot(page, "a1", 5)));
  await sees(page, "#detail", "Too few pieces");
  await press(page, "Add a white queen");
  await page.mouse.click(...(await spot(page, "a3", 5)));
  await sees(page, "#statistics-title", "KQvK on 5×5");
  await page.mouse.move(...(await spot(page, "a3", 5)));
  await page.mouse.down();
  await page.mouse.move(5, 300, { steps: 3 });
  await page.mouse.up();
  await sees(page, "#statistics-title", "KvK on 5×5");
});

scenario("promotes by choice, and plays on in the smaller table", "?fen=5/2P2/k4/2K2/5_w_-_-_0_1&rule=fifty", async (page) => {
  await sees(page, "#headline", "White mates");
  await sees(page, "#rules", "A win under the fifty-move rule");
  await drag(page, "c4", "c5", 5);
  await sees(page, "#promotion", /Draw.*Draw$/);
  await press(page, "Promote to knight");
  await sees(page, "#headline", "Draw");
  await sees(page, "#line", "c5=N??");
  await press(page, "Previous move");
  await sees(page, "#headline", "White mates");
  await openTab(page, "Play");
  await press(page, "Play White");
  await sees(page, "#coach", "Your move");
  await drag(page, "c4", "c5", 5);
  await press(page, "Promote to rook");
  await sees(page, "#coach", /c5=R.*The table played K.*Your move/);
});

scenario("leaves the choice of promotion to a second tap", "?fen=5/2P2/k4/2K2/5_w_-_-_0_1&flip=1", async (page) => {
  await sees(page, "#headline", "White mates");
  for (const square of ["c2", "c1"]) await page.touchscreen.tap(...(await spot(page, square, 5)));
  await page.getByRole("button", { name: "Promote to rook" }).tap();
  await piece(page, "White rook on c5").waitFor();
}, PHONE);

scenario("lists the endings, and maps the wins of both sides", `?fen=${ROOK}&tab=endings`, async (page) => {
  const row = page.locator("#endings tr", { hasText: "KQvKR" });
  await press(page, "Solve KQvKR");
  const weaker = row.getByRole("button", { name: /^KRvKQ/ });
  const moves = await weaker.textContent();
  await weaker.click();
  await sees(page, "#statistics-title", "KRvKQ on 5×5");
  await sees(page, "#headline", `White mates in ${moves} moves`);
  await openTab(page, "Heat map");
  await press(page, "Black queen");
  await sees(page, "#legend", /White mates.*Black mates.*Illegal/);
  const counts = await page.locator("#legend .muted").allTextContents();
  assert.equal(counts.reduce((sum, text) => sum + parseInt(text), 0), 25);
});

scenario("takes a variant and a fairy piece, and keeps them in the link", `?fen=${ROOK}`, async (page) => {
  await sees(page, "#headline", "White mates");
  await page.selectOption("#variant", "losalamos");
  await sees(page, "#statistics-title", "KRvK on 6×6");
  assert.equal(await page.getByRole("button", { name: "Add a white bishop" }).count(), 0);
  await page.selectOption("#variant", "gardner");
  await sees(page, "#statistics-title", "KRvK on 5×5");
  await page.selectOption("#fairy-list", { label: "amazon" });
  await press(page, "Add");
  await press(page, "Add a white amazon");
  await page.getByRole("img", { name: /^White rook on/ }).click();
  await sees(page, "#statistics-title", "KZvK on 5×5");
  await linkHas(page, "fairy", "Z=QN");
  await page.reload();
  await page.getByRole("img", { name: /^White amazon on/ }).waitFor();
  assert.equal(await page.inputValue("#variant"), "gardner");
  await page.fill("#fairy-letter", "C");
  await page.fill("#fairy-move", "pR");
  await press(page, "Add");
  await sees(page, "#fairy-error", "hop");
});

scenario("gives the command for a table that is too large", "?fen=9k/10/10/10/10/10/10/1NNN5K_w_-_-_0_1", async (page) => {
  await sees(page, "#remedy", "mntb generate 8x10 --material KNNNvK");
  await piece(page, "White knight on c1").waitFor();
});
