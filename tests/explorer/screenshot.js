// Remakes the picture in the docs: node tests/explorer/screenshot.js docs/explorer.png
import { DESKTOP, launch } from "./launch.js";

const { url, browser, stop } = await launch();
const page = await browser.newPage(DESKTOP);
await page.goto(`${url}?fen=10/10/10/4k5/10/1r8/7Q2/5K4_b&tab=heat`);
await page.locator("#legend li").first().waitFor({ timeout: 120000 });
await page.screenshot({ path: process.argv[2] ?? "docs/explorer.png" });
await stop();
