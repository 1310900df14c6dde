// Starts the built server on a free port, and a browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/** On 5×5. White takes the knight, and then gives the rook away. */
export const GAME = `[White "<b>Müller</b>"]
[Black "Réti"]
[FEN "4k/5/n4/5/RK3 w - - 0 1"]
[Result "1/2-1/2"]

1. Rxa3 ; a remark
Kd4 2. Kb2 Ke4 3. Rd3 Kxd3 1/2-1/2
`;

/** The program that the environment variable names, or else the first of these on the PATH. */
export function find(variable, ...programs) {
  const onPath = programs.flatMap((program) => process.env.PATH.split(delimiter).map((folder) => join(folder, program)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  if (!found) throw new Error(`no ${programs[0]} on the PATH: install it, or set ${variable}`);
  return found;
}

/** The headless shell takes half the time of the whole browser. */
const startChromium = () => chromium.launch({
  executablePath: find("CHROMIUM", "chromium-headless-shell", "chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});

/** @returns {Promise<{url: string, browser: any, stop: Function}>} */
export async function launch(startBrowser = startChromium) {
  const program = join(process.env.MNTB_BUILD ?? "build", "bin", "mntb-serve");
  const server = spawn(program, ["--port", "0", "--dir", ":"], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [url] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60000) });
  const browser = await startBrowser();
  async function stop() {
    await browser.close();
    server.kill("SIGINT");
    await once(server, "exit");
  }
  return { url, browser, stop };
}
