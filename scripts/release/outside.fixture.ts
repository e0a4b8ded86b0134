import { onTestFinished } from "bun:test";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { root } from "../workspace.js";

/**
 * A user's surroundings: a folder outside the checkout, with none of our tools on PATH. Our scope leads to a registry
 * on loopback that has nothing.
 */
export function createOutside() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "jgengine-outside-")));
  const logs = join(folder, "npm-logs");
  const asked: string[] = [];
  const registry = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      asked.push(request.url);
      return Response.json({}, { status: 404 });
    },
  });
  const isOfOurRun = (name) =>
    /^(npm_(package|lifecycle|config_(local_prefix|loglevel))|NODE_ENV|HOST$|DATA_DIR)/.test(name);
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOfOurRun(name))),
    PATH: process.env.PATH.split(delimiter)
      .filter((path) => !path.startsWith(root))
      .join(delimiter),
    "npm_config_@jgengine:registry": registry.url.href,
    npm_config_logs_dir: logs,
    npm_config_logs_max: "1000",
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
  };

  return {
    /** Makes an empty project. */
    project(name: string): string {
      mkdirSync(join(folder, name));
      writeFileSync(join(folder, name, "package.json"), '{ "type": "module" }');
      // Bun does not read this from the environment.
      writeFileSync(join(folder, name, ".npmrc"), `@jgengine:registry=${registry.url}`);
      return join(folder, name);
    },
    /** Gives a command's standard output, or rejects with all that it printed. */
    run(cwd: string, program: string, ...args: string[]): Promise<string> {
      return new Promise((resolve, reject) => {
        execFile(program, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout) =>
          error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stripVTControlCharacters(stdout)),
        );
      });
    },
    /** Runs a script until it prints its address, and stops it when the test ends. */
    async serve(cwd: string, script: string, port: number) {
      const child = spawn("npm", ["run", script], { cwd, env: { ...env, PORT: `${port}` }, detached: true });
      let output = "";
      let hasEnded = false;
      const ended = once(child, "close").then(() => (hasEnded = true));
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
      onTestFinished(async () => {
        if (!hasEnded) process.kill(-child.pid, "SIGKILL");
        await ended;
      });
      const printed = () => stripVTControlCharacters(output);
      const url = () => /(http:\/\/\S+?)\/?\n/.exec(printed())?.[1];
      await until(() => url() || hasEnded);
      if (hasEnded) throw new Error(output);
      return { url: url(), printed, stop: () => child.kill("SIGTERM") && ended };
    },
    /** Every request to a registry for a name of ours. The one without a scope would show only in npm's logs. */
    requestsForOurs(): string[] {
      const lines = readdirSync(logs).flatMap((file) => readFileSync(join(logs, file), "utf8").split("\n"));
      const requests = lines.filter((line) => /^\d+ http .*https?:/.test(line));
      if (requests.length === 0) throw new Error("npm logged no request at all, so its logs prove nothing.");
      return [...asked, ...requests.filter((line) => /https?:\S*jgengine/.test(line))];
    },
    async remove() {
      await registry.stop(true);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 90_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`It never came to ${condition}`);
    await Bun.sleep(25);
  }
}

/** Joins a created game with its own rules and its own copy of the client. */
export async function joinGame(folder: string, pageUrl: string) {
  const { connectWorld } = await import(Bun.resolveSync("@jgengine/ws", folder));
  const { game } = await import(join(folder, "src/rules/game.ts"));
  const joined = await connectWorld({ url: `${pageUrl.replace("http", "ws")}/ws`, game });
  if (!joined.ok) throw new Error(`Could not join: ${joined.reason} ${joined.detail}`);
  onTestFinished(() => joined.world.close());
  return joined.world;
}
