import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { createServerFolder, folderOf, freePort, serverUser } from "./localServer.js";
import { postgresClusterTest, type TestDatabase, testLacking } from "./postgres.fixture.js";

const HOW_TO_GET =
  "PgBouncer was not found. Install it (Debian: `sudo apt-get install pgbouncer`; macOS: `brew install pgbouncer`).";

/**
 * A test whose `pooledUrl` leads through a real PgBouncer in transaction mode. It has three server connections, takes
 * them in turn, and wipes each one's session after every transaction.
 */
export function pgbouncerTest(
  name: string,
  run: (database: TestDatabase & { pooledUrl: string }) => Promise<void>,
): void {
  const bin = folderOf("pgbouncer", ["/usr/sbin"]);
  if (!bin) {
    testLacking(name, HOW_TO_GET);
    return;
  }
  postgresClusterTest(name, async (database) => {
    const folder = createServerFolder("jg-pgbouncer-");
    database.defer(() => rm(folder, { recursive: true, force: true }));
    const url = new URL(database.url);
    const port = await freePort();
    writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
    writeFileSync(
      join(folder, "pgbouncer.ini"),
      `[databases]
* = host=${url.hostname} port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = md5
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query_always = 1
`,
    );
    const args = [...(serverUser ? ["-u", serverUser] : []), "pgbouncer.ini"];
    const child = spawn(join(bin, "pgbouncer"), args, { cwd: folder, stdio: ["ignore", "ignore", "pipe"] });
    const exited = once(child, "exit");
    database.defer(() => child.kill("SIGKILL") && exited);
    await new Promise((resolve, reject) => {
      let log = "";
      child.stderr.on("data", (text) => {
        log += text;
        if (log.includes("process up")) resolve(undefined);
      });
      exited.then(() => reject(new Error(`PgBouncer did not start:\n${log}`)), reject);
    });
    url.port = String(port);
    await run({ ...database, pooledUrl: url.href });
  });
}
