import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** Bundles a script into `folder`, so that Node can run it too. */
export async function bundle(script, folder) {
  await Bun.build({ entrypoints: [script], target: "node", outdir: folder, naming: "child.mjs" });
  return join(folder, "child.mjs");
}

/** Starts a process that talks in lines. `close` kills it. */
export function startChild(runtime, ...args) {
  const child = spawn(runtime, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exited = once(child, "exit").then(([code, signal]) => code ?? signal);
  return {
    process: child,
    exited,
    nextLine: async () => (await lines.next()).value,
    close() {
      child.kill("SIGKILL");
      return exited;
    },
  };
}
