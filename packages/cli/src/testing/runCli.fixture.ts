import { execFile } from "node:child_process";
import { join } from "node:path";

export const BIN = join(import.meta.dir, "../../bin/jgengine.js");

/** Runs the built command under Node, to its end. It does not block, so the test may host a server meanwhile. */
export function runCli(args: string[], { cwd = process.cwd(), env = {} } = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28, timeout: 120_000 };
    const child = execFile("node", [BIN, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
  });
}
