import { test } from "bun:test";
import type { Browser } from "playwright-core";
import { findChromium, HOW_TO_GET_CHROMIUM, launchChromium } from "./launchChromium.js";

type Run = (browser: Browser) => Promise<void>;

/** A test with its own headless Chromium and software WebGL. Without Chromium it is skipped, or fails if `CI=true`. */
export function browserTest(name: string, run: Run, timeoutMs = 60_000): void {
  testIn(findChromium(), name, run, timeoutMs);
}

/** A `browserTest` that the headless shell cannot run, such as one with a captured mouse or a voice call. */
export function fullBrowserTest(name: string, run: Run, timeoutMs = 60_000): void {
  testIn(findChromium({ full: true }), name, run, timeoutMs);
}

function testIn(executablePath: string | undefined, name: string, run: Run, timeoutMs: number): void {
  if (!executablePath && process.env.CI !== "true") {
    console.warn(`Skipping "${name}": ${HOW_TO_GET_CHROMIUM}`);
    test.skip(name, () => {});
    return;
  }
  test(
    name,
    async () => {
      if (!executablePath) throw new Error(HOW_TO_GET_CHROMIUM);
      const browser = await launchChromium(executablePath);
      try {
        await run(browser);
      } finally {
        await browser.close();
      }
    },
    timeoutMs,
  );
}
