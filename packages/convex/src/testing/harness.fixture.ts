// Runs real functions under convex-test, behind clients whose queries stay live.
import { createQueue } from "@jgengine/core/internal";
import { defineSchema } from "convex/server";
import { convexTest } from "convex-test";
import type { ConvexGameClient } from "../client/convexGameClient.js";
import { escapeText } from "../storage/escapeText.js";
import { jgengineTables } from "../tables/jgengineTables.js";

export interface HarnessOptions {
  /** Tables besides the engine's. */
  tables?: object;
  /** Tighter transaction limits than Convex's own, which are enforced by default. */
  limits?: object;
}

/** `modules` maps a file of `convex/`, such as `runtime`, to its exports. Call them through `anyApi`. */
export function createHarness(modules: Record<string, object>, { tables, limits }: HarnessOptions = {}) {
  const files = Object.entries({ "_generated/api": {}, ...modules }).map(([name, exports]) => [
    `./${name}.js`,
    async () => exports,
  ]);
  const schema = defineSchema({ ...jgengineTables(), ...tables });
  const t = convexTest({ schema, modules: Object.fromEntries(files), transactionLimits: limits ?? true });
  guardWrites();
  const watches = new Set<{ refresh(): Promise<void> }>();
  const enqueue = createQueue();
  let calls = 0;
  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    calls++;
    return enqueue(work);
  }
  async function refreshAll() {
    for (const watch of [...watches]) await watch.refresh();
  }

  /** A client that is signed in as `subject`, or is not signed in. As on Convex, its mutations run in order. */
  function client(subject?: string): ConvexGameClient & { query(reference, args?): Promise<unknown> } {
    const caller = subject === undefined ? t : t.withIdentity({ subject });
    const query = async (reference, args = {}) => checkValue(await caller.query(reference, checkValue(args)));
    return {
      query: (reference, args) => inTurn(() => query(reference, args)),
      // Live queries show a mutation's writes by the time that it resolves.
      mutation: (reference, args = {}) =>
        inTurn(async () => {
          const result = checkValue(await caller.mutation(reference, checkValue(args)));
          await refreshAll();
          return result;
        }),
      watchQuery(reference, args) {
        let latest: { value?: unknown; error?: unknown } = {};
        return {
          journal: () => undefined,
          localQueryResult() {
            if (latest.error) throw latest.error;
            return latest.value;
          },
          onUpdate(listener) {
            const watch = {
              async refresh() {
                if (!watches.has(watch)) return;
                const next = await query(reference, args).then(
                  (value) => ({ value }),
                  (error) => ({ error }),
                );
                if (!watches.has(watch) || Bun.deepEquals(next, latest, true)) return;
                latest = next;
                listener();
              },
            };
            watches.add(watch);
            inTurn(watch.refresh);
            return () => void watches.delete(watch);
          },
        };
      },
    };
  }

  return {
    /** convex-test itself. Call `settle` after writing through it, for live queries to see that. */
    t,
    client,
    /** Waits for the calls so far and those that they lead to, and brings live queries up to date. */
    async settle() {
      let seen: number;
      do {
        seen = calls;
        await enqueue(refreshAll);
      } while (seen !== calls);
    },
    /** Makes someone a member of a world, with none of its other rows. */
    addMember: (serverId: string, userId: string, gameId = "game", role = "player") =>
      t.run((ctx) =>
        ctx.db.insert("jgServerMembers", {
          serverId: escapeText(serverId),
          userId: escapeText(userId),
          gameId: escapeText(gameId),
          role,
          joinedAt: Date.now(),
        }),
      ),
    /** Every document of the engine's tables, by table, for seeing that nothing was written. */
    dump: () =>
      t.run(async (ctx) => {
        const all = {};
        for (const table of Object.keys(jgengineTables())) all[table] = await ctx.db.query(table).collect();
        return all;
      }),
  };
}

/** Throws for what a deployment refuses and convex-test lets by. */
function checkValue<T>(value: T, depth = 0): T {
  if (typeof value === "string" && !value.isWellFormed()) throw new Error("Convex refuses half a surrogate pair.");
  if (typeof value !== "object" || value === null) return value;
  if (depth >= 16) throw new Error("Convex refuses more than 16 levels.");
  const items = Object.values(value);
  if (items.length > (Array.isArray(value) ? 8192 : 1024)) throw new Error("Convex refuses so many items or fields.");
  for (const item of items) checkValue(item, depth + 1);
  return value;
}

let isGuarded = false;

function guardWrites() {
  if (isGuarded) return;
  isGuarded = true;
  const real = globalThis.Convex;
  globalThis.Convex = {
    jsSyscall: (op, args) => real.jsSyscall(op, args),
    syscall(op, text) {
      if (op === "1.0/queryStream") checkValue(JSON.parse(text).query.source);
      return real.syscall(op, text);
    },
    async asyncSyscall(op, text) {
      if (["1.0/insert", "1.0/shallowMerge", "1.0/replace"].includes(op)) checkValue(JSON.parse(text).value);
      if (op === "1.0/schedule") checkValue(JSON.parse(text).args);
      return real.asyncSyscall(op, text);
    },
  };
}
