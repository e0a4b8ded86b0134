import { test } from "bun:test";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MAC_APPS = ["Chromium", "Google Chrome"].map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
const WINDOWS_APPS = ["Chromium", "Google/Chrome"].map((app) => `${app}/Application/chrome.exe`);
const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--allow-loopback-in-peer-connection",
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // In software, multisampling doubles the cost of a frame.
  "--webgl-antialiasing-mode=none",
];
const HOW_TO_GET =
  "Chromium was not found. Install it (Debian: `sudo apt-get install chromium`; elsewhere Google Chrome will do), " +
  "or set CHROMIUM to its executable.";

function findChromium(): string | undefined {
  const { CHROMIUM, LOCALAPPDATA, PROGRAMFILES } = process.env;
  if (CHROMIUM) {
    const chosen = Bun.which(CHROMIUM);
    if (!chosen) throw new Error(`CHROMIUM is "${CHROMIUM}", which is not an executable. Correct it or unset it.`);
    return chosen;
  }
  const windowsRoots = [LOCALAPPDATA, PROGRAMFILES, process.env["PROGRAMFILES(X86)"]].filter(Boolean);
  return [
    ...COMMANDS.map((command) => Bun.which(command)),
    ...["/", homedir()].flatMap((root) => MAC_APPS.map((app) => join(root, app))),
    ...windowsRoots.flatMap((root) => WINDOWS_APPS.map((app) => join(root, app))),
  ].find((path) => path && existsSync(path));
}

/** A test with its own headless Chromium and software WebGL. Without Chromium it is skipped, or fails if `CI=true`. */
export function browserTest(name: string, run: (browser: Browser) => Promise<void>, timeoutMs = 60_000): void {
  const executablePath = findChromium();
  if (!executablePath && process.env.CI !== "true") {
    console.warn(`Skipping "${name}": ${HOW_TO_GET}`);
    test.skip(name, () => {});
    return;
  }
  test(
    name,
    async () => {
      if (!executablePath) throw new Error(HOW_TO_GET);
      const browser = await chromium.launch({ executablePath, args: FLAGS });
      try {
        await run(browser);
      } finally {
        await browser.close();
      }
    },
    timeoutMs,
  );
}
