import { expect, test } from "bun:test";
import { sqlPersistence } from "@jgengine/sql";
import { createWsBackend } from "@jgengine/ws";
import { freePort } from "../../../scripts/testing/localServer.js";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { filePersistence } from "./index.js";
import { atEnd, folder } from "./testing/atEnd.fixture.js";
import { until } from "./testing/until.fixture.js";
import { useProcesses } from "./testing/useProcesses.fixture.js";
import { readVault, STAKE } from "./testing/vault.fixture.js";

const start = useProcesses();
const USERS = ["ann", "bob", "cat"];
const LANES = 4;

async function startVault(settings) {
  const host = await start("node", "vaultServer", settings);
  expect(await host.nextLine()).toBe("listening");
  return host;
}

/** Players who pay each other as fast as they are answered, several transfers at a time. */
async function startTrading(ports) {
  const transfers = [];
  let isTrading = true;
  const backends = USERS.map((userId) => createWsBackend({ url: ports.map((p) => `ws://127.0.0.1:${p}`), userId }));
  for (const backend of backends) {
    atEnd(backend.close);
    expect(await backend.transport.joinServer({ gameId: "vault" })).toMatchObject({ ok: true });
  }
  async function trade(from) {
    while (isTrading) {
      const id = transfers.length;
      const transfer = { id, from, to: (from + 1 + (id % 2)) % USERS.length, amount: 1 + (id % 7) };
      transfers.push(transfer);
      const input = { id, to: USERS[transfer.to], amount: transfer.amount };
      transfer.outcome = await backends[from].transport.runCommand({ serverId: "vault", command: "transfer", input });
      if (!transfer.outcome.ok) return;
    }
  }
  const lanes = Array.from({ length: LANES * USERS.length }, (_, lane) => trade(lane % USERS.length));
  const acknowledged = () => transfers.filter(({ outcome }) => outcome?.ok);

  /** Nothing may be writing. Balances and totals must be those of exactly the transfers that are stored. */
  async function audit(records) {
    const promised = acknowledged();
    const { times, ...stored } = await readVault(records, USERS);
    expect(promised.filter(({ id }) => !times.has(id))).toEqual([]);
    expect([...times].filter(([, count]) => count !== 1)).toEqual([]);
    const [gold, sent] = [USERS.map(() => STAKE), USERS.map(() => 0)];
    for (const { from, to, amount } of transfers.filter(({ id }) => times.has(id))) {
      gold[from] -= amount;
      gold[to] += amount;
      sent[from] += amount;
    }
    expect(stored).toEqual({ gold, sent });
  }

  return {
    audit,
    /** Resolves once every player has had a transfer acknowledged that they send from now on. */
    async progress() {
      const firstId = transfers.length + 2 * lanes.length;
      await until(() =>
        USERS.every((_, user) => acknowledged().some(({ id, from }) => id >= firstId && from === user)),
      );
    },
    async finish(records) {
      isTrading = false;
      await Promise.all(lanes);
      expect(transfers.filter(({ outcome }) => !outcome.ok)).toEqual([]);
      await audit(await records());
    },
  };
}

test("on files, a command world that is killed under load keeps each acknowledged transfer, once", async () => {
  const settings = { folder: folder(), port: await freePort() };
  const records = filePersistence(settings.folder);
  atEnd(records.close);
  let host = await startVault(settings);
  const trading = await startTrading([settings.port]);
  for (let kills = 0; kills < 3; kills++) {
    await trading.progress();
    expect(await host.close()).toBe("SIGKILL");
    await trading.audit(records);
    await records.close();
    host = await startVault(settings);
  }
  await trading.finish(() => host.close().then(() => records));
}, 60_000);

postgresTest(
  "on Postgres, two hosts take a command world from each other, and each transfer applies once",
  async (database) => {
    const ports = [await freePort(), await freePort()];
    const first = await startVault({ databaseUrl: database.url, leaseMs: 1000, port: ports[0] });
    database.defer(first.close);
    const trading = await startTrading(ports);
    const second = await startVault({ databaseUrl: database.url, leaseMs: 1000, port: ports[1] });
    database.defer(second.close);

    // The first wakes with transfers in hand that the second has applied since.
    await trading.progress();
    first.process.kill("SIGSTOP");
    await trading.progress();
    first.process.kill("SIGCONT");
    await trading.progress();
    await second.close();
    await trading.progress();
    await trading.finish(async () => sqlPersistence(database.pool));
  },
);
