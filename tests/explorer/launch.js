// Starts the built server on a free port, and Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 720 }, hasTouch: true, isMobile: true };

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("no chromium on the PATH: install it, or set CHROMIUM");
  return found;
}

/** @returns {Promise<{url: string, browser: import("playwright-core").Browser, stop: Function}>} */
export async function launch() {
  const executablePath = findChromium();
  const program = join(process.env.MNTB_BUILD ?? "build", "bin", "mntb-serve");
  const server = spawn(program, ["--port", "0", "--dir", ":"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [url] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60000) });
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  async function stop() {
    await browser.close();
    server.kill("SIGINT");
    await once(server, "exit");
  }
  return { url, browser, stop };
}
