import type { SaveBackend } from "@jgengine/core/game/saveStore";
import { checkOptions, checkString, refusalError } from "@jgengine/core/internal";
import type { ConvexReactClient } from "convex/react";
import { anyApi, type FunctionReference } from "convex/server";
import { claimOf } from "../client/convexGameClient.js";
import { type ConvexReader, readOnce } from "../social/readOnce.js";
import { throwAsRefusal } from "../social/refusals.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { MAX_VALUE_BYTES } from "../storage/limits.js";

/** The functions that a save backend calls: those of `createSaveFunctions`, or a game's own. */
export interface ConvexSaveFunctions {
  /** Takes `{ key }`, and gives the text or null. */
  readonly read: FunctionReference<"query">;
  /** Takes `{ key, value }`. */
  readonly write: FunctionReference<"mutation">;
  /** Takes `{ key }`. */
  readonly remove: FunctionReference<"mutation">;
}

/** Where saves go, and whose they are. */
export interface ConvexSaveBackendOptions {
  readonly client: Pick<ConvexReactClient, "mutation"> & ConvexReader;
  /** Defaults to `defaultConvexSaveFunctions()`. */
  readonly functions?: ConvexSaveFunctions;
  /** Counts only where the functions' `auth` is `anonymous` and the caller is not signed in. */
  readonly userId?: string;
}

/** `read`, `write` and `remove` of `convex/saves.ts`. */
export function defaultConvexSaveFunctions(): ConvexSaveFunctions {
  const { read, write, remove } = anyApi.saves;
  return { read, write, remove };
}

/**
 * A backend for `createSaveStore` or a game's `persist`, which saves to Convex. A refused call rejects, with an error
 * whose `cause` is the refusal.
 * @capability Save a solo game to the cloud
 */
export function createConvexSaveBackend(options: ConvexSaveBackendOptions): SaveBackend {
  checkOptions("createConvexSaveBackend", options, ["client", "functions", "userId"]);
  const { client, functions = defaultConvexSaveFunctions() } = options;
  const argsOf = (key: string): { key: string } => ({ key: escapeText(checkString("key", key)), ...claimOf(options) });
  return {
    async read(key) {
      const text: string | null = await readOnce(client, functions.read, argsOf(key));
      return text === null ? null : unescapeText(text);
    },
    async write(key, text) {
      // Arguments beyond Convex's own limit would never get as far as a refusal.
      if (checkString("value", text).length > MAX_VALUE_BYTES) {
        throw refusalError({ reason: "row-too-large", detail: `A save may take ${MAX_VALUE_BYTES} bytes.` });
      }
      await client.mutation(functions.write, { ...argsOf(key), value: escapeText(text) }).catch(throwAsRefusal);
    },
    async remove(key) {
      await client.mutation(functions.remove, argsOf(key)).catch(throwAsRefusal);
    },
  };
}
