// Every root script starts here. This is JavaScript because it runs on a bare Node, before anything is installed.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const EXAMPLES = ["commons", "arena", "builder", "playground", "racer", "survivor"];
const [task, ...args] = process.argv.slice(2);

/** @type {Record<string, () => Promise<void>>} */
const tasks = {
  async start() {
    const name = args.join(" ") || EXAMPLES[0];
    if (!EXAMPLES.includes(name)) fail(`Unknown example "${name}". The examples are ${EXAMPLES.join(", ")}.`);
    await setUp(`--filter=${name}...`);
    await hostExample(join(root, "examples", name));
  },
  async test() {
    await install();
    await run(["bun", "scripts/runTests.ts", ...args]);
  },
  async build() {
    await install();
    await run(["bun", "run", "turbo", "run", "build", ...args]);
  },
  async bench() {
    await setUp("--filter=./packages/*");
    const output = ["--target=node", "--packages=external", "--splitting", "--outdir=scripts/bench/dist"];
    await run(["bun", "build", "scripts/bench/main.ts", "scripts/bench/crowd/server.ts", ...output], { quiet: true });
    await run([process.execPath, "--expose-gc", "scripts/bench/dist/main.js", ...args]);
  },
  async crash() {
    await setUp("--filter=./packages/*");
    await run(["bun", "scripts/crash/main.ts", ...args]);
  },
  async endure() {
    await setUp("--filter=./packages/*");
    await run(["bun", "scripts/endure/main.ts", ...args]);
  },
  async simulate() {
    await setUp("--filter=./packages/*");
    await run(["bun", "scripts/simulate/main.ts", ...args]);
  },
  async fuzz() {
    await setUp("--filter=./packages/*");
    await run(["bun", "scripts/fuzz/main.ts", ...args]);
  },
  async "docs:api"() {
    await setUp("--filter=./packages/*");
    await run(["bun", "scripts/api/writeApiReference.ts"]);
  },
  async format() {
    await install();
    await run(["bun", "run", "biome", "check", "--write", ...args]);
  },
  async lockfiles() {
    await run(["bun", "install"]);
    await run(["bun", "scripts/deriveBinaryLockfile.ts"]);
  },
  async changeset() {
    await install();
    // Changesets needs a newer Node than we do, so Bun stands in for it.
    if (args[0] !== "version") return run(["bun", "node_modules/@changesets/cli/bin.js", ...args]);
    if (args.length > 1) fail(`\`changeset version\` takes no options here, but was given ${args.slice(1).join(" ")}.`);
    await run(["bun", "scripts/release/version.ts"]);
    await tasks.lockfiles();
  },
  async pack() {
    await setUp("--filter=./packages/*");
    await run([process.execPath, "packages/cli/dist/packs/main.js"]);
  },
  async jgengine() {
    await setUp("--filter=./packages/*");
    await runHere(join(root, "packages/cli/bin/jgengine.js"), process.env.INIT_CWD ?? ".");
  },
};

if (!Object.hasOwn(tasks, task)) fail(`Unknown task "${task}". The tasks are ${Object.keys(tasks).join(", ")}.`);
Object.assign(process.env, { TURBO_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1" });
putBunOnPath();
await tasks[task]();

/** Uses the installed Bun if it is the pinned version, and otherwise has npm fetch that version into its cache. */
function putBunOnPath() {
  const pinned = readManifest(root).packageManager;
  if (`bun@${spawnSync("bun", ["--version"]).stdout}`.trim() === pinned) return;
  const npx = spawnSync(`npx --yes ${pinned} --print process.execPath`, { shell: true, encoding: "utf8" });
  if (npx.status !== 0) {
    fail(
      `${npx.stderr}Could not run ${pinned} through npx. Let npm download it and run its install script, or put it on PATH.`,
    );
  }
  const binaryFolder = dirname(npx.stdout.trim());
  // The file is called bun.exe on every system; outside Windows, the name `bun` is npm's link to it.
  process.env.PATH = [binaryFolder, join(binaryFolder, "../../.bin"), process.env.PATH].join(delimiter);
}

function install() {
  return run(["bun", "install", "--frozen-lockfile"], { quiet: true });
}

/** @param {string} filter Selects the workspaces to build. */
async function setUp(filter) {
  console.error("Installing and building...");
  await install();
  await run(["bun", "run", "turbo", "run", "build", filter], { quiet: true });
}

/**
 * Loads the example's server into this very process, so that signals need no relay and no child can be left behind.
 * The root script's `exec` removes the shell between npm and us for the same reason; on Windows, `exec.cmd` stands in.
 * @param {string} example Its folder.
 */
async function hostExample(example) {
  const { start } = readManifest(example).scripts;
  const entry = /^node (\S+)$/.exec(start)?.[1];
  if (!entry) fail(`The example's start script must have the form "node <file>", but it is "${start}".`);
  if (process.env.DATA_DIR) process.env.DATA_DIR = resolve(process.env.INIT_CWD ?? ".", process.env.DATA_DIR);
  await runHere(join(example, entry), example);
}

/**
 * Runs a program in this process, with the task's arguments.
 * @param {string} file
 * @param {string} cwd
 */
async function runHere(file, cwd) {
  process.chdir(cwd);
  process.argv.splice(1, 2, file);
  await import(pathToFileURL(file).href);
}

/**
 * Runs a command at the root, passes signals on to it, and exits if it fails or we were told to stop.
 * @param {string[]} command
 * @param {{ quiet?: boolean }} options A quiet command's output is shown only on failure, on stderr.
 */
async function run([program, ...programArgs], { quiet = false } = {}) {
  const child = spawn(program, programArgs, { cwd: root, stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit" });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (chunk) => {
      output += chunk;
    });
  }
  /** @param {NodeJS.Signals} signal */
  const relay = (signal) => {
    process.exitCode = 128 + constants.signals[signal];
    child.kill(signal);
  };
  process.on("SIGINT", relay).on("SIGTERM", relay);
  const [code] = await once(child, "close");
  process.off("SIGINT", relay).off("SIGTERM", relay);
  if (child.killed) process.exit();
  if (code === 0) return;
  if (quiet) fail(`${output}\n\`${program} ${programArgs.join(" ")}\` failed.`);
  process.exit(code ?? 1);
}

/**
 * @param {string} folder
 * @returns {{ packageManager: string, scripts: { start: string } }}
 */
function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}
