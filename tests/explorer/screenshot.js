// Remakes the picture in the docs: node tests/explorer/screenshot.js docs/explorer.png
import { DESKTOP, launch } from "./launch.js";

// A made-up game, with a mistake by each side.
const GAME = `[Event "An example"]
[FEN "8/8/3k4/8/2r5/8/3PK3/2R5 w - - 0 50"]

50. Rxc4 Kd5 51. Rc1 Kd4 52. Rc8 Ke4 53. Rc5 Kd4 54. Kd1 Kxc5 55. Ke2 Kd5 56. Ke3 Ke5 57. d3 Kd5
58. d4 Kd6 59. Ke4 Kc6 60. Ke5 Kd7 61. Kd5 Kc7 62. Ke6 Kd8 63. Kd6 Kc8 64. Ke7 Kc7 65. d5 1-0`;

const { url, browser, stop } = await launch();
const page = await browser.newPage({ ...DESKTOP, reducedMotion: "reduce" });
page.setDefaultTimeout(120000);
await page.goto(url);
await page.locator("#line button").first().waitFor();
await page.fill("#paste", GAME);
await page.press("#paste", "Enter");
await page.locator("#review-summary", { hasText: "White" }).waitFor();
await page.locator("#line .mistake", { hasText: "??" }).last().click();
await page.locator("#line-note", { hasText: "gives up" }).waitFor();
await page.screenshot({ path: process.argv[2] ?? "docs/explorer.png" });
await stop();
