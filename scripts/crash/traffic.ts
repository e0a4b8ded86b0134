import { setTimeout } from "node:timers/promises";
import { seededRng } from "@jgengine/core";
import { type ConnectedWorld, connectWorld } from "@jgengine/ws";
import type { Transfer } from "./audit.js";
import { bank, USERS } from "./bank.js";

const LANES = 4;
/** Large enough beside the opening balance that some transfers are refused. */
const MAX_AMOUNT = 300;

type World = ConnectedWorld<typeof bank.commands>;

/** One client for each user, each with `LANES` transfers in flight at all times. None ever repeats a transfer. */
export class Traffic {
  /** Every transfer that has had its answer. */
  readonly transfers: Transfer[] = [];
  /** By user: when the latest of their acknowledged transfers was begun. */
  private readonly begunAtMs = new Map<string, number>();
  private readonly worlds: World[] = [];
  private readonly lanes: Promise<void>[] = [];
  private isStopping = false;

  async start(urls: readonly string[], seed: string): Promise<void> {
    for (const userId of USERS) {
      const joined = await connectWorld({
        game: bank,
        url: urls,
        userId,
        reconnectDelayMs: 20,
        maxReconnectDelayMs: 50,
      });
      if (!joined.ok) throw new Error(`${userId} could not join: ${joined.reason}. ${joined.detail ?? ""}`);
      this.worlds.push(joined.world);
    }
    for (const world of this.worlds) {
      for (let lane = 0; lane < LANES; lane++) this.lanes.push(this.keepPaying(world, `${world.userId}-${lane}`, seed));
    }
  }

  /** Whether every client has had a transfer acknowledged that it began after `timeMs`. */
  isServedSince(timeMs: number): boolean {
    const closed = this.worlds.find(({ closedBy }) => closedBy);
    if (closed) throw new Error(`${closed.userId}'s client gave up: ${JSON.stringify(closed.closedBy)}`);
    return USERS.every((userId) => (this.begunAtMs.get(userId) ?? -Infinity) > timeMs);
  }

  /** Begins no more transfers, and waits for the answers to the rest. */
  async finish(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.lanes);
  }

  async close(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.worlds.map((world) => world.close()));
  }

  private async keepPaying(world: World, lane: string, seed: string): Promise<void> {
    const random = seededRng(`${seed} ${lane}`);
    const from = world.userId;
    const others = USERS.filter((userId) => userId !== from);
    for (let n = 0; !this.isStopping && !world.closedBy; n++) {
      const to = others[Math.floor(random() * others.length)];
      const order = { id: `${lane}-${n}`, to, amount: 1 + Math.floor(random() * MAX_AMOUNT) };
      const pauseMs = random() * 10;
      const begunAtMs = performance.now();
      const outcome = await world.run("transfer", order);
      this.transfers.push({ ...order, from, answer: outcome.ok ? "ok" : outcome.reason });
      if (outcome.ok) this.begunAtMs.set(from, Math.max(begunAtMs, this.begunAtMs.get(from) ?? 0));
      // Without it the lanes would move in step with the frames, and kills would meet fewer states.
      await setTimeout(pauseMs);
    }
  }
}
