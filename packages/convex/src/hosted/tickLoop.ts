// A world with members has one chain of scheduled ticks, each of which schedules the next. The chain has a number, and
// a tick with an older one does nothing, so starting a new chain is always safe.

import { makeFunctionReference } from "convex/server";
import type { JGDoc, JGMutationCtx } from "../tables/jgengineTables.js";

/** The document of one live world. */
export type WorldDoc = JGDoc<"jgWorlds">;

/** A tick that is this late was killed, as by Convex's time limit, and took its chain with it. */
export const OVERDUE_MS = 5000;

/** Schedules a world's next tick, in place of any other. */
export async function scheduleTick(ctx: JGMutationCtx, world: WorldDoc, delayMs: number): Promise<void> {
  // The functions are exported side by side, so the one that is running tells which module has the tick.
  const { name } = await ctx.meta.getFunctionMetadata();
  const tick = makeFunctionReference<"mutation">(`${name.split(":")[0]}:tickHostedWorlds`);
  const loop = world.loop + 1;
  await ctx.db.patch(world._id, { loop, dueAtMs: Date.now() + delayMs });
  await ctx.scheduler.runAfter(delayMs, tick, { worldId: world._id, loop });
}

/** Whether a world that has members has lost its ticks. */
export function isOverdue({ memberCount, dueAtMs }: WorldDoc): boolean {
  return memberCount > 0 && Date.now() > dueAtMs + OVERDUE_MS;
}
