import { defineGame, type GameContext, type GameDefinition } from "@jgengine/core";
import { createMirroredWorld } from "@jgengine/core/internal";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { createHostRouter, createWorldGameHost, type HostRouter } from "@jgengine/ws";
import { CHECKED_CLIENTS, type Contender, type Crowd, HZ, idOf, KINDS, type Seen } from "./crowd.js";

/** Our contender, which can also be joined late. */
export interface Ours extends Contender {
  /** Joins the entity at an index as a client, and resolves when its baseline has been sent. */
  join(client: number): Promise<void>;
  close(): Promise<void>;
}

const NEVER_MS = 1e9;
const INBOX_BYTES = 64 * 1024;

/** The crowd as a game, on the host and router that serve sockets. Only the sockets themselves are left out. */
export async function createOurs(crowd: Crowd): Promise<Ours> {
  const game = gameOf(crowd);
  // A store makes the world track its changes for saving, as on a server. Saving itself is not what is measured.
  const store = { load: async () => null, save: async () => {}, commit: async () => {} };
  const host = createWorldGameHost({
    session: () => createHostedWorldSessionAsync({ definition: game, store, saveIntervalMs: NEVER_MS }),
  });
  const router = createHostRouter({ host, allowAnonymous: true });
  const checked = Array.from({ length: CHECKED_CLIENTS }, (_, client) => ({
    mirror: createMirroredWorld({ definition: game, player: { userId: idOf(client) } }),
    inbox: new Inbox(),
  }));
  let bytes = 0;

  async function join(client: number): Promise<void> {
    await connect(router, game, idOf(client), (frame) => {
      bytes += frame.length;
      if (client < CHECKED_CLIENTS) checked[client].inbox.add(frame);
    });
  }
  for (let client = 0; client < crowd.workload.clients; client++) await join(client);

  return {
    join,
    tick: () => host.tick(1 / HZ),
    collect() {
      for (const { mirror, inbox } of checked) for (const frame of inbox.take()) mirror.apply(frame);
      const collected = bytes;
      bytes = 0;
      return collected;
    },
    seenBy(client) {
      const { list, stats } = checked[client].mirror.ctx.scene.entity;
      return new Map(
        list().map(({ id, name, position, rotationY }): [string, Seen] => [
          id,
          { kind: name, pose: [...position, rotationY], health: stats.get(id, "health")?.current ?? NaN },
        ]),
      );
    },
    close() {
      router.close();
      return host.close();
    },
  };
}

/** Keeps copies of frames, as the kernel would, since the host uses their memory again. */
class Inbox {
  private readonly bytes = new Uint8Array(INBOX_BYTES);
  private readonly ends = [0];

  add(frame: Uint8Array): void {
    const start = this.ends[this.ends.length - 1];
    this.bytes.set(frame, start);
    this.ends.push(start + frame.length);
  }

  take(): Uint8Array[] {
    const frames = this.ends.slice(1).map((end, at) => this.bytes.subarray(this.ends[at], end));
    this.ends.length = 1;
    return frames;
  }
}

function gameOf({ pose, health, hurt, workload }: Crowd): GameDefinition {
  const ids = Array.from({ length: workload.entities }, (_, i) => idOf(i));

  function onInit(ctx: GameContext): void {
    for (const [i, id] of ids.entries()) {
      const [x, y, z, rotationY] = pose.subarray(4 * i, 4 * i + 4);
      ctx.scene.entity.spawn(KINDS[i % 4], {
        id,
        position: [x, y, z],
        rotationY,
        role: i < workload.movers ? "player" : "npc",
      });
    }
  }

  // The world copies what it is given, so one object serves every call.
  const move = { position: [0, 0, 0] as [number, number, number], rotationY: 0 };

  function onTick(ctx: GameContext): void {
    const { entity } = ctx.scene;
    for (let i = 0; i < workload.movers; i++) {
      move.position[0] = pose[4 * i];
      move.position[1] = pose[4 * i + 1];
      move.position[2] = pose[4 * i + 2];
      move.rotationY = pose[4 * i + 3];
      entity.setPose(ids[i], move);
    }
    for (let n = 0; n < hurt.length; n++) entity.stats.set(ids[hurt[n]], "health", { current: health[hurt[n]] });
  }

  return defineGame({
    name: "crowd",
    simulation: { hz: HZ },
    replication: { aoiRadius: workload.radius },
    content: { entityById: () => ({ stats: { health: { max: 100 } } }) },
    loop: { onInit, onTick },
  });
}

function connect(
  router: HostRouter,
  game: GameDefinition,
  userId: string,
  onFrame: (frame: Uint8Array) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let joined = false;
    const connection = router.connect({
      send(data) {
        if (typeof data === "string") {
          if (JSON.parse(data).ok === false) reject(new Error(data));
          return;
        }
        onFrame(data);
        if (!joined) resolve();
        joined = true;
      },
      // Like a socket that the kernel takes each write from at once.
      bufferedAmount: () => 0,
      releasesFrames: true,
      close: (reason) => reject(new Error(reason)),
    });
    connection.handleRaw(JSON.stringify({ v: 1, t: "hello", id: 1, userId }));
    connection.handleRaw(JSON.stringify({ v: 1, t: "join", id: 2, gameId: game.name, frames: true }));
  });
}
