// The process of the crowd's server. It answers each request from its parent with one message.
import { createWorldGameServer, fileWorldPersistence } from "@jgengine/node";
import { crowdGame, type Layout } from "./game.js";

/** The server's running totals. */
export interface Totals {
  readonly atMs: number;
  /** Of all its threads. */
  readonly cpuMs: number;
  readonly ticks: number;
  readonly droppedTicks: number;
  readonly saves: number;
  readonly failures: number;
  readonly sentBytes: number;
  readonly receivedBytes: number;
  readonly players: number;
}

/** What the parent may ask for, and the answer to each. */
export interface Answers {
  port: number;
  totals: Totals;
  /** Stops the world's steps, and saves it. */
  stop: true;
  close: true;
}

const [folder, layout] = process.argv.slice(2);
const game = crowdGame(JSON.parse(layout) as Layout);
const server = createWorldGameServer({
  resolveGame: () => ({ game, seed: "crowd" }),
  persistence: fileWorldPersistence(folder),
  allowAnonymous: true,
  port: 0,
});

const handlers: { [K in keyof Answers]: () => Promise<Answers[K]> } = {
  async port() {
    await server.start();
    return server.port();
  },
  async totals() {
    const metrics = await server.metrics();
    function read(name: string): number {
      const value = Number(new RegExp(`^jgengine_${name} (.*)$`, "m").exec(metrics)?.[1]);
      if (Number.isNaN(value)) throw new Error(`The server has no metric jgengine_${name}.`);
      return value;
    }
    const { user, system } = process.cpuUsage();
    return {
      atMs: performance.now(),
      cpuMs: (user + system) / 1000,
      ticks: read("tick_duration_seconds_count"),
      droppedTicks: read("dropped_ticks_total"),
      saves: read("save_duration_seconds_count"),
      failures: read("failures_total"),
      sentBytes: read("sent_bytes_total"),
      receivedBytes: read("received_bytes_total"),
      players: read("players"),
    };
  },
  async stop() {
    server.stop();
    await server.flush();
    return true;
  },
  async close() {
    await server.close();
    return true;
  },
};

process.on("message", async (request: keyof Answers) => process.send?.(await handlers[request]()));
process.on("disconnect", () => process.exit());
