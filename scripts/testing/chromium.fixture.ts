import { test } from "bun:test";
import type { Browser } from "playwright-core";
import { findChromium, HOW_TO_GET_CHROMIUM, launchChromium } from "./launchChromium.js";

/** A test with its own headless Chromium and software WebGL. Without Chromium it is skipped, or fails if `CI=true`. */
export function browserTest(name: string, run: (browser: Browser) => Promise<void>, timeoutMs = 60_000): void {
  const executablePath = findChromium();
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
