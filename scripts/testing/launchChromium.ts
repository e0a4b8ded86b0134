import { type Browser, chromium } from "playwright-core";

export { findChromium, HOW_TO_GET_CHROMIUM } from "../../packages/cli/src/shoot/findChromium.js";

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

/** Starts a headless Chromium with software WebGL. */
export function launchChromium(executablePath: string): Promise<Browser> {
  return chromium.launch({ executablePath, args: FLAGS });
}
