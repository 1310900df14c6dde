// Remakes the README's picture: node tests/explorer/screenshot.js docs/explorer.png
import { DESKTOP, launch } from "./launch.js";

const { url, browser, stop } = await launch();
const page = await browser.newPage(DESKTOP);
const ranks = Array.from({ length: 16 }, (_, row) => ({ 4: "13k6", 9: "3K16", 12: "9R10" })[row] ?? "20");
await page.goto(`${url}?fen=${ranks.join("/")}_w&tab=heat`);
await page.locator("#legend li").first().waitFor();
await page.screenshot({ path: process.argv[2] ?? "docs/explorer.png" });
await stop();
