import { setTimeout as pause } from "node:timers/promises";
import { seededRng } from "@jgengine/core";
import { connectWorld } from "@jgengine/ws";
import { chores, town } from "./town.js";

/** One in so many players goes to the side worlds. */
const SIDE_SHARE = 5;
const SIDE_WORLDS = 2;
/** One side world is in use at a time, so the other empties and is unloaded. */
const SIDE_WORLD_MS = 10_000;

/**
 * Players who keep coming and going, on real sockets and with the real client. They keep their ids, since a world rightly
 * grows with each new user, and with each of a user's first 64 visits.
 */
export class Visitors {
  readonly counts = { joins: 0, leaves: 0, cuts: 0, commands: 0 };
  readonly problems: string[] = [];
  /** By world and user, the least and the most chores that may have applied. */
  private readonly done = new Map<string, { least: number; most: number }>();
  private readonly lanes: Promise<void>[];
  private isStopping = false;

  constructor(
    private readonly url: string,
    atOnce: number,
    seed: string,
  ) {
    this.lanes = Array.from({ length: atOnce }, (_, lane) => this.keepVisiting(lane, seededRng(`${seed} ${lane}`)));
  }

  async stop(): Promise<void> {
    this.isStopping = true;
    await Promise.all(this.lanes);
  }

  private async keepVisiting(lane: number, random: () => number): Promise<void> {
    await pause(random() * 1000);
    while (!this.isStopping) {
      const side = `side${Math.floor(performance.now() / SIDE_WORLD_MS) % SIDE_WORLDS}`;
      await this.visit(`user${lane}`, lane % SIDE_SHARE === 0 ? side : "square", random);
    }
  }

  private async visit(userId: string, serverId: string, random: () => number): Promise<void> {
    let socket: WebSocket | undefined;
    const webSocketFactory = (url: string): WebSocket => (socket = new WebSocket(url));
    const cut = (): void => {
      this.counts.cuts++;
      socket?.terminate();
    };
    const joined = await connectWorld({
      game: town,
      url: this.url,
      token: userId,
      serverId,
      webSocketFactory,
      maxReconnectDelayMs: 500,
    });
    // The host is restarting.
    if (!joined.ok) return pause(200);
    this.counts.joins++;
    const { world } = joined;
    const done = this.done.get(`${serverId} ${userId}`) ?? { least: 0, most: 0 };
    this.done.set(`${serverId} ${userId}`, done);
    for (let left = 1 + Math.floor(random() * 6); left > 0; left--) {
      world.setInput({ held: ["moveForward"], look: { yaw: 7 * random(), pitch: 0 } });
      await pause(random() * 1000);
      const running = world.run("chore", {});
      done.most++;
      if (random() < 0.1) cut();
      if (!(await running).ok) continue;
      this.counts.commands++;
      done.least++;
      const stored = chores.read(world.ctx, userId);
      if (stored < done.least || stored > done.most) {
        this.problems.push(`${userId} in ${serverId} has ${stored} chores, not ${done.least} to ${done.most}.`);
      }
    }
    // One who is cut off as they go is never heard to leave, so their grace period has to end.
    if (random() < 0.3) cut();
    else this.counts.leaves++;
    await world.close();
  }
}
