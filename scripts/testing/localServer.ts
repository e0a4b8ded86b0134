import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

/** The account that database servers run under when this process is root, which they refuse to be. */
export const serverUser: string | undefined = process.getuid?.() === 0 ? "postgres" : undefined;

/** The first folder, on PATH or among `others`, that holds a program. */
export function folderOf(program: string, others: readonly string[]): string | undefined {
  const file = process.platform === "win32" ? `${program}.exe` : program;
  return [...(process.env.PATH ?? "").split(delimiter), ...others].find((folder) => existsSync(join(folder, file)));
}

/** Creates a temporary folder that a server may write in. */
export function createServerFolder(prefix: string): string {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  if (serverUser) chownSync(folder, Number(execFileSync("id", ["-u", serverUser], { encoding: "utf8" })), -1);
  return folder;
}

/** A loopback port that was free a moment ago. */
export async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}
