import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
/** It costs less to start, but slows to a halt once a page captures the mouse. */
const HEADLESS_SHELL = "chromium-headless-shell";
const MAC_APPS = ["Chromium", "Google Chrome"].map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
const WINDOWS_APPS = ["Chromium", "Google/Chrome"].map((app) => `${app}/Application/chrome.exe`);

/** What to tell someone who has none. */
export const HOW_TO_GET_CHROMIUM =
  "Chromium was not found. Install it (Debian: `sudo apt-get install chromium`; elsewhere Google Chrome will do), " +
  "or set CHROMIUM to its executable.";

/** The path of an installed Chromium or Chrome. With `full`, never of the headless shell. */
export function findChromium({ full = false }: { full?: boolean } = {}): string | undefined {
  const { CHROMIUM, LOCALAPPDATA, PROGRAMFILES } = process.env;
  if (CHROMIUM) {
    const chosen = which(CHROMIUM);
    if (!chosen) throw new Error(`CHROMIUM is "${CHROMIUM}", which is not an executable. Correct it or unset it.`);
    return chosen;
  }
  const windowsRoots = [LOCALAPPDATA, PROGRAMFILES, process.env["PROGRAMFILES(X86)"]].filter(
    (root) => root !== undefined,
  );
  return [
    full ? undefined : which(HEADLESS_SHELL),
    ...COMMANDS.map((command) => which(command)),
    ...["/", homedir()].flatMap((root) => MAC_APPS.map((app) => join(root, app))),
    ...windowsRoots.flatMap((root) => WINDOWS_APPS.map((app) => join(root, app))),
  ].find((path) => path && existsSync(path));
}

function which(command: string): string | undefined {
  const folders = /[\\/]/.test(command) ? ["."] : (process.env.PATH ?? "").split(delimiter);
  const isExecutable = (path: string): boolean =>
    existsSync(path) && statSync(path).isFile() && (path.endsWith(".exe") || (statSync(path).mode & 0o111) !== 0);
  return folders.flatMap((folder) => [resolve(folder, command), resolve(folder, `${command}.exe`)]).find(isExecutable);
}
