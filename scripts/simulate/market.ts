import {
  cos,
  DEFAULT_WALK_CODES,
  defineCommand,
  defineGame,
  defineKeyedStore,
  defineStore,
  type GameContext,
  type GameDefinition,
  type ReplicationConfig,
  sin,
} from "@jgengine/core";
import { z } from "zod";

export const STARTING_GOLD = 300;
/** Each user's private row holds this, followed by their id. */
export const SECRET_PREFIX = "secret-of-";
const GEESE = Array.from({ length: 8 }, (_, n) => `goose-${n}`);

const transferSchema = z.object({
  id: z.number(),
  from: z.enum(["wallet", "vault"]),
  to: z.string(),
  gold: z.number(),
});
/** Moves gold out of the sender's wallet or vault. `to` is a user, whose wallet gets it, or `"vault"`. */
export type Transfer = z.infer<typeof transferSchema>;

/** Each user's savings, and the id of every transfer of theirs that applied, in order. */
export const vaults = defineKeyedStore("vaults", { gold: 0, receipts: [] as number[], secret: "" }, { private: true });
/** For each user, a `+` for each run of `onNewPlayer` and a `-` for each of `onPlayerLeave`. */
export const visits = defineKeyedStore("visits", "", { throttleMs: 500 });
/** The event of a transfer, which only its two parties may hear. */
export interface Paid {
  readonly id: number;
  readonly parties: readonly string[];
  /** Counts the run's events, across crashes too. */
  readonly serial: number;
  readonly isUndone: boolean;
}

/** Keeps the geese still. */
export const curfew = defineStore("curfew", false);

function transfer(ctx: GameContext, { id, from, to, gold }: Transfer, serial: number): { reason: string } | null {
  const { userId } = ctx.player;
  const vault = vaults.read(ctx, userId);
  const saved = vault.gold + (to === "vault" ? gold : 0) - (from === "vault" ? gold : 0);
  // The writes come before the refusals, which must undo them.
  vaults.write(ctx, userId, { gold: saved, receipts: [...vault.receipts, id], secret: SECRET_PREFIX + userId });
  if (to !== "vault") ctx.game.economy.grant(to, "gold", gold);
  const unpaid = from === "wallet" ? ctx.game.economy.charge(userId, "gold", gold) : null;
  const refusal = saved < 0 ? { reason: "insufficient-funds" } : unpaid;
  const paid: Paid = { id, parties: [userId, to], serial, isUndone: refusal !== null };
  ctx.game.events.emit("paid", paid, { to: paid.parties });
  return refusal;
}

function herdGeese(ctx: GameContext, seconds: number): void {
  if (curfew.read(ctx)) return;
  for (const id of GEESE) {
    const goose = ctx.scene.entity.get(id);
    if (!goose) continue;
    const [x, y, z] = goose.position;
    const yaw = goose.rotationY + (ctx.rng() - 0.3) * seconds;
    const position = [x + 8 * seconds * sin(yaw), y, z + 8 * seconds * cos(yaw)] as const;
    ctx.scene.entity.setPose(id, { position, rotationY: yaw, dt: seconds });
  }
}

/** The game that is simulated: players walk among geese, warp about, set up stalls and pass gold around. */
export function defineMarket(hz: number | undefined, replication: ReplicationConfig): GameDefinition {
  // This is outside the world so that a crash cannot take it back.
  let serial = 0;
  return defineGame({
    name: "market",
    simulation: hz === undefined ? {} : { hz },
    input: DEFAULT_WALK_CODES,
    replication,
    commands: {
      transfer: defineCommand({ input: transferSchema, apply: (ctx, input) => transfer(ctx, input, ++serial) }),
      warp: defineCommand({
        input: z.object({ x: z.number(), z: z.number() }),
        durable: false,
        apply: (ctx, { x, z }) => void ctx.scene.entity.setPose(ctx.player.userId, { position: [x, 0, z] }),
      }),
      moveStall: defineCommand({
        apply(ctx) {
          const instanceId = `stall-${ctx.player.userId}`;
          ctx.scene.object.remove(instanceId);
          ctx.scene.object.place("stall", ctx.rng() * 120 - 60, 0, ctx.rng() * 120 - 60, { instanceId });
        },
      }),
    },
    loop: {
      onInit(ctx) {
        for (const [n, id] of GEESE.entries()) ctx.scene.entity.spawn("goose", { id, rotationY: n });
      },
      onTick: herdGeese,
      onNewPlayer(ctx, { userId, isNew }) {
        ctx.scene.entity.spawn("trader", { id: userId, role: "player" });
        if (isNew) ctx.game.economy.grant(userId, "gold", STARTING_GOLD);
        visits.update(ctx, userId, (marks) => `${marks}+`);
      },
      onPlayerLeave(ctx, { userId }) {
        ctx.scene.entity.despawn(userId);
        visits.update(ctx, userId, (marks) => `${marks}-`);
      },
    },
  });
}
