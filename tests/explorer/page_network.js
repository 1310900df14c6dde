// The page when replies are late, out of order or missing.
import assert from "node:assert/strict";
import { CORNERS, MATE_IN_2, chooseBoard, drag, enter, holdReplies, openTab, piece, press, scenario, sees } from "./scenario.js";

const isOffered = async (page, id) => (await page.getAttribute(id, "aria-disabled")) === "false";

scenario("never steps along another position's line", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  const release = await holdReplies(page, /api\/line/);
  await enter(page, "#paste", MATE_IN_2);
  await sees(page, "#headline", "White mates in 2 moves");
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.locator("#line").isHidden());
  assert.equal(await page.inputValue("#paste"), MATE_IN_2.replaceAll("_", " "));
  await release();
  await sees(page, "#line", /^1\.Kg6Kg82\.Ra8#$|^1\.Kf7/);
});

scenario("keeps every drag, and shows no answer to an earlier one", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  const release = await holdReplies(page, /api\//);
  await drag(page, "h1", "c5");
  await drag(page, "a1", "b2");
  await drag(page, "c5", "g6");
  await sees(page, "#headline", "Asking");
  await piece(page, "White rook on b2").waitFor();
  assert.equal(await page.locator("#moves li, #line button, #rules li, .chart .marker").count(), 0);
  await release();
  await sees(page, "#headline", /White mates in 1 move$/);
  await sees(page, "#line", /^1\.Rb8#$/);
});

scenario("plays a legal drag before the verdict has come", `?start=${CORNERS}&moves=a1g1`, async (page) => {
  await sees(page, "#line", "#");
  await page.route(/api\/position/, async (route) => {
    const { position, moves } = await (await route.fetch()).json();
    const unjudged = moves.map(({ uci, san, from, to, fen }) => ({ uci, san, from, to, fen, outcome: "unknown" }));
    const json = { position, moves: unjudged, files: 8, ranks: 8, material: "KRvK", progress: 0.5 };
    await route.fulfill({ status: 202, json }).catch(() => {});
  });
  await drag(page, "h8", "h7");
  await sees(page, "#moves", "Not known");
  await drag(page, "h1", "h2");
  await sees(page, "#line", /^1\.Rg1Kh72\.Kh2/);
  const release = await holdReplies(page, /api\//);
  await drag(page, "h7", "h6");
  await sees(page, "#headline", "Asking");
  await drag(page, "g1", "g2");
  await drag(page, "h6", "h5");
  await release();
  await sees(page, "#line", /Kh2.*Kh6.*Rg2.*Kh5/);
});

scenario("stays whole while the server is away", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  await page.route(/api\//, (route) => route.abort());
  await press(page, "Next move");
  await sees(page, "#detail", "The server does not answer");
  await piece(page, "White rook on g1").waitFor();
  assert.match(await page.inputValue("#paste"), /6RK b/);
  assert.equal(await page.locator("#moves li").count(), 0);
  await page.unroute(/api\//);
  await page.route(/api\/line/, (route) => route.fulfill({ status: 500, body: "" }));
  await press(page, "Try again");
  await sees(page, "#detail", "16 plies");
  await drag(page, "h1", "c5");
  await sees(page, "#line-error", "500");
  assert.ok(!(await isOffered(page, "#line-next")));
  await page.unroute(/api\/line/);
  await press(page, "Try again");
  await sees(page, "#line", "#");
});

scenario("opens a slow board through other clicks, and keeps what is being typed", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  const solving = { status: 202, json: { files: 9, ranks: 9, material: "KRvK", progress: 0.5 } };
  await page.route(/api\/start/, (route) => route.fulfill(solving));
  await chooseBoard(page, 9, 9);
  await sees(page, "#errand", "Solving KRvK on 9×9");
  await openTab(page, "Heat map");
  await page.fill("#paste", "White: Ka1");
  await press(page, "Flip");
  await page.focus("#paste");
  await page.unroute(/api\/start/);
  await sees(page, "#statistics-title", "KRvK on 9×9");
  assert.equal(await page.inputValue("#paste"), "White: Ka1");
  assert.ok(await page.locator("#errand").isHidden());
});

scenario("lets a later choice win over a slow one, and waits for a busy server", `?fen=${CORNERS}`, async (page) => {
  await sees(page, "#line", "#");
  const release = await holdReplies(page, /api\/start/);
  await chooseBoard(page, 9, 9);
  await page.route(/api\/position/, (route) => route.fulfill({ status: 503, body: "" }), { times: 1 });
  await drag(page, "h1", "g6");
  await sees(page, "#solving", "busy");
  await release();
  await sees(page, "#headline", /White mates in 1 move$/);
  assert.equal(await page.inputValue("#files"), "8");
});
