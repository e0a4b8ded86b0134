import { type HasState, STATE, type WorldState } from "../state/worldState.js";

/** Notes the worlds that a part's system is in, so that the part refuses to start work that nothing would finish. */
export function systemGuard(owner: string): { create(ctx: HasState): void; require(ctx: HasState): void } {
  const worlds = new WeakSet<WorldState>();
  return {
    create: (ctx) => void worlds.add(ctx[STATE]),
    require(ctx) {
      ctx[STATE].journal.requireWritable(`the work of ${owner}`);
      if (!worlds.has(ctx[STATE])) throw new Error(`Add the system of ${owner} to the game's systems.`);
    },
  };
}
