import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createServerFolder, folderOf, freePort, serverUser } from "./localServer.js";

/** What to tell someone who has no Postgres. */
export const HOW_TO_GET_POSTGRES =
  "PostgreSQL was not found. Install it (Debian: `sudo apt-get install postgresql`; macOS: `brew install postgresql`), " +
  "or set DATABASE_URL to a server where a database may be created and dropped.";

/** A throwaway server on loopback, with fsync on. */
export interface PostgresCluster {
  readonly url: string;
  /** Shuts down cleanly, ending every connection. */
  stop(): Promise<void>;
  /** Ends every process without a checkpoint, so that the next start must recover from the log. */
  crash(): Promise<void>;
  /** Starts again on the same port, and resolves once connections are accepted. */
  start(): Promise<void>;
  /** `stop`, then `start`. */
  restart(): Promise<void>;
  /** Stops for good and deletes the data. This also happens when the process ends, however it does. */
  destroy(): Promise<void>;
}

/** The folder of `initdb` and `pg_ctl`, if they are installed. */
export function findPostgres(): string | undefined {
  const versioned = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"].flatMap((parent) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => /^(\d|pgsql|postgresql)/.test(name))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(parent, name, "bin")),
  );
  return folderOf("initdb", [...versioned, "/Applications/Postgres.app/Contents/Versions/latest/bin"]);
}

// Runs the command in its arguments and deletes the folder when its input closes, which a killed parent cannot prevent.
const JANITOR = `
const [folder, program, ...args] = JSON.parse(process.env.JANITOR_JOB);
process.stdin.resume().on("end", () => {
  require("node:child_process").spawnSync(program, args, { cwd: folder });
  require("node:fs").rmSync(folder, { recursive: true, force: true });
});`;

/** Creates and starts a cluster. It rejects with advice if Postgres is not installed. */
export async function startPostgres(): Promise<PostgresCluster> {
  const bin = findPostgres();
  if (!bin) throw new Error(HOW_TO_GET_POSTGRES);
  const folder = createServerFolder("jg-postgres-");
  const [data, log, passwordFile] = ["data", "log", "password"].map((name) => join(folder, name));
  const asUser = serverUser ? [join(folderOf("runuser", ["/usr/sbin"]) ?? "", "runuser"), "-u", serverUser, "--"] : [];
  const command = (tool: string, ...args: string[]): string[] => [...asUser, join(bin, tool), "-D", data, ...args];
  const stopCommand = (mode: string): string[] => command("pg_ctl", "stop", "-m", mode);

  async function run([program, ...args]: string[]): Promise<void> {
    await promisify(execFile)(program, args, { cwd: folder }).catch((error: Error) => {
      throw new Error(`${error.message}\n${existsSync(log) ? readFileSync(log, "utf8").slice(-2000) : ""}`);
    });
  }

  const janitor = spawn(process.execPath, ["-e", JANITOR], {
    env: { ...process.env, JANITOR_JOB: JSON.stringify([folder, ...stopCommand("immediate")]) },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const cleanedUp = once(janitor, "exit");
  const port = await freePort();
  const password = randomBytes(16).toString("hex");
  const cluster: PostgresCluster = {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    stop: () => run(stopCommand("fast")),
    crash: () => run(stopCommand("immediate")),
    start: () => run(command("pg_ctl", "start", "-l", log)),
    restart: () => cluster.stop().then(cluster.start),
    async destroy() {
      janitor.stdin.end();
      await cleanedUp;
    },
  };

  try {
    writeFileSync(passwordFile, password);
    const access = ["-U", "postgres", "-A", "md5", "--pwfile", passwordFile];
    await run(command("initdb", ...access, "-E", "UTF8", "--no-locale", "--no-sync"));
    const settings = `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\n`;
    appendFileSync(join(data, "postgresql.conf"), settings);
    await cluster.start();
    return cluster;
  } catch (error) {
    await cluster.destroy();
    throw error;
  }
}
