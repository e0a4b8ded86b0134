import { once } from "node:events";
import { connect, createServer } from "node:net";

// The last message of a statement with parameters. Postgres commits when it arrives, and answers after that.
const SYNC = Buffer.from("S\0\0\0\x04", "latin1");

/** A TCP proxy in front of a test's database, with a pool that goes through it. */
export async function faultyLink(database, poolConfig = {}) {
  const url = new URL(database.url);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let trap = null;

  const server = createServer((client) => {
    const upstream = connect(target);
    let onAnswer = (bytes) => client.write(bytes);
    let lingers = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.setNoDelay(true).on("error", () => {});
      socket.on("close", () => sockets.delete(socket));
    }
    client.on("close", () => lingers || upstream.destroy());
    upstream.on("close", () => client.destroy());
    upstream.on("data", (bytes) => onAnswer(bytes));

    let sprung = null;
    let held = Buffer.alloc(0);
    client.on("data", (bytes) => {
      if (!sprung && trap && bytes.includes(trap.text)) [sprung, trap] = [trap, null];
      if (!sprung) return void upstream.write(bytes);
      held = Buffer.concat([held, bytes]);
      if (!held.subarray(-SYNC.length).equals(SYNC)) return;
      lingers = true;
      onAnswer = () => {};
      sprung.resolve({
        /** Ends the client's connection. Postgres does not notice. */
        dropClient: () => client.destroy(),
        /** Lets Postgres run the statement, and then ends the connection before the commit. */
        async runWithoutCommit() {
          upstream.end(held.subarray(0, -SYNC.length));
          await once(upstream, "close");
        },
        /** Lets Postgres run and commit the statement, and keeps the answer from the client. */
        async commit() {
          upstream.write(held);
          await once(upstream, "data");
        },
      });
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${server.address().port}`;

  const dropAll = () => {
    for (const socket of sockets) socket.destroy();
  };
  const pool = database.connect({ connectionString: url.href, ...poolConfig });
  database.defer(() => {
    pool.on("error", () => {});
    dropAll();
    server.close();
  });
  return {
    url: url.href,
    pool,
    dropAll,
    /** Holds back the next statement that contains `text`, and resolves with what can then be done to it. */
    intercept: (text) =>
      new Promise((resolve) => {
        trap = { text, resolve };
      }),
  };
}
