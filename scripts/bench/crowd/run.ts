import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { GameContext } from "@jgengine/core";
import { fileWorldPersistence } from "@jgengine/node";
import { connectWorld } from "@jgengine/ws";
import type { Report } from "../benchmark.js";
import { reload } from "../durability/serve.js";
import { Bots } from "./bots.js";
import { crowdGame, ENTITIES, HZ, type Layout, VIEW_RADIUS } from "./game.js";
import { type ServerProcess, startServer } from "./startServer.js";

const TARGET = 1000;
const HOLD_SECONDS = 30;
const SAMPLE_SECONDS = 10;
const BUDGET_BYTES_PER_SECOND = 32_000;
/** A budget lets a client save up this much of its rate. */
const BURST_SECONDS = 0.25;
const PROBE_SECONDS = 2;
const PROBE_STEP = 200;
const SPREAD_OUT: Layout = { spread: 1024 };
const GATHERED: Layout = { spread: 90, budgetBytesPerSecond: BUDGET_BYTES_PER_SECOND };

/** What a number of bots did to the server, for a while. */
interface Stretch {
  readonly players: number;
  /** No tick was dropped, 95% of the input that was due was read, and half of the frames came, which a busy host skips first. */
  readonly isHeld: boolean;
  readonly droppedTicks: number;
  readonly cpuShare: number;
  readonly framesPerSecond: number;
  readonly longestGapMs: number;
  readonly bytesPerSecond: number;
}

/** Samples 1,000 players on one core, holds as many as it can, then samples 1,000 in one view. */
export async function run(): Promise<Report> {
  const [thousand, most] = await withCrowd(SPREAD_OUT, async (play) => {
    await play(TARGET, PROBE_SECONDS);
    return [await play(TARGET, SAMPLE_SECONDS), await findCeiling(play)];
  });
  const gathered = await withCrowd(GATHERED, (play) => play(TARGET, SAMPLE_SECONDS));
  const figures = {
    players: most.isHeld ? most.players : 0,
    framesPerSecond: most.framesPerSecond,
    cpuShareAtThousand: thousand.cpuShare,
    framesPerSecondAtThousand: thousand.framesPerSecond,
    gatheredPlayers: gathered.isHeld ? gathered.players : 0,
    gatheredFramesPerSecond: gathered.framesPerSecond,
    gatheredBytesPerSecond: gathered.bytesPerSecond,
  };
  const table = Object.entries({ thousand, most, gathered }).map(([crowd, stretch]) => ({
    crowd,
    players: stretch.players,
    "dropped ticks": stretch.droppedTicks,
    "share of a core": stretch.cpuShare,
    "frames a second": stretch.framesPerSecond,
    "longest gap ms": stretch.longestGapMs,
    "bytes a second each": stretch.bytesPerSecond,
  }));
  const targets = {
    players: { atLeast: TARGET },
    gatheredPlayers: { atLeast: TARGET },
    gatheredBytesPerSecond: { atMost: BUDGET_BYTES_PER_SECOND * (1 + BURST_SECONDS / SAMPLE_SECONDS) },
  };
  return { figures, targets, table };
}

type Play = (players: number, seconds: number) => Promise<Stretch>;

/** Adds bots until a short stretch fails, then backs off until a whole one holds, or the target itself has failed. */
async function findCeiling(play: Play): Promise<Stretch> {
  let players = TARGET;
  while ((await play(players + PROBE_STEP, PROBE_SECONDS)).isHeld) players += PROBE_STEP;
  for (; ; players -= PROBE_STEP) {
    const stretch = await play(players, HOLD_SECONDS);
    if (stretch.isHeld || players === TARGET) return stretch;
  }
}

/** Runs `work` against a new server, and then checks that a real client ends up with what the server stored. */
async function withCrowd<T>(layout: Layout, work: (play: Play) => Promise<T>): Promise<T> {
  const game = crowdGame(layout);
  const folder = mkdtempSync(join(tmpdir(), "jgengine-crowd-"));
  const server = await startServer(folder, layout);
  if (!server.isPinned) console.log("Without taskset and two cores, the server's threads are not kept to one core.");
  const bots = new Bots(server.url, layout === GATHERED);
  try {
    const joined = await connectWorld({ url: server.url, game, userId: "witness", predict: false });
    if (!joined.ok) throw new Error(`The witness could not join: ${joined.reason}.`);
    const result = await work((players, seconds) => measure(server, bots, players, seconds));
    await server.ask("stop");
    // A command's answer comes after a frame that holds nothing back.
    await joined.world.run("settle", {});
    bots.close();
    const seen = joined.world.ctx.scene.entity.list();
    await joined.world.close();
    await server.close();
    checkAgainstStore(seen, (await reload(game, fileWorldPersistence(folder)))[0]);
    return result;
  } finally {
    bots.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function measure(server: ServerProcess, bots: Bots, players: number, seconds: number): Promise<Stretch> {
  await bots.resize(players);
  await pause(1000);
  const before = await server.ask("totals");
  bots.resetCounts();
  await pause(seconds * 1000);
  const after = await server.ask("totals");
  const elapsed = (after.atMs - before.atMs) / 1000;
  if (after.failures > 0 || after.saves === before.saves || after.players <= players) {
    throw new Error(`The server failed, did not save or lost players: ${JSON.stringify(after)}`);
  }
  const droppedTicks = after.droppedTicks - before.droppedTicks;
  const shareRead = (after.receivedBytes - before.receivedBytes) / bots.inputBytes;
  const perSecondEach = (total: number): number => total / players / elapsed;
  const framesPerSecond = perSecondEach(bots.frames);
  return {
    players,
    isHeld: droppedTicks === 0 && perSecondEach(bots.inputs * shareRead) >= 0.95 * HZ && framesPerSecond >= HZ / 2,
    droppedTicks,
    cpuShare: (after.cpuMs - before.cpuMs) / 1000 / elapsed,
    framesPerSecond,
    longestGapMs: bots.longestGapMs,
    bytesPerSecond: perSecondEach(after.sentBytes - before.sentBytes),
  };
}

function checkAgainstStore(seen: ReturnType<GameContext["scene"]["entity"]["list"]>, stored: GameContext): void {
  const { entity } = stored.scene;
  const near = entity.inRadius("witness", VIEW_RADIUS);
  if (entity.ids().length <= ENTITIES + TARGET || near.length < 20) throw new Error("The store lacks entities.");
  const unseen = near.find((id) => !seen.some((other) => other.id === id));
  if (unseen !== undefined) throw new Error(`The witness lacks ${unseen}, which is within its view.`);
  for (const { id, position } of seen) {
    const truth = entity.get(id)?.position;
    if (truth?.every((metres, axis) => Math.abs(metres - position[axis]) <= 1 / 256)) continue;
    throw new Error(`The witness has ${id} at ${position}, and the store at ${truth}.`);
  }
}
