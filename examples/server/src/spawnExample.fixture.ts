import { onTestFinished } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** `npm test` may itself be given a DATABASE_URL, which is no place for a test's world. */
const UNSET = { HOST: "", DATABASE_URL: "", PUBLIC_URL: "", ALLOWED_ORIGINS: "", GUEST_SECRET: "", MONITOR_TOKEN: "" };

/** Runs an example's built server under Node, and resolves once it has printed its URL or ended. */
export async function spawnExample(name, env) {
  const entry = fileURLToPath(new URL(`../../${name}/dist/server/main.js`, import.meta.url));
  const child = spawn("node", [entry], { env: { ...process.env, ...UNSET, PORT: "0", ...env } });
  const output = { stdout: "", stderr: "" };
  const ended = once(child, "close").then(([code]) => code);
  const ready = Promise.withResolvers();
  child.stderr.on("data", (chunk) => {
    output.stderr += chunk;
  });
  child.stdout.on("data", (chunk) => {
    output.stdout += chunk;
    const url = /(http:\S+)\n/.exec(output.stdout)?.[1];
    if (url) ready.resolve(url);
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = await Promise.race([ready.promise, ended.then(() => undefined)]);
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  return { url, port: url && new URL(url).port, output, ended, stop };
}
