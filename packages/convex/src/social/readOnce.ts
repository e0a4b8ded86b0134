import type { ConvexReactClient } from "convex/react";
import type { DefaultFunctionArgs, FunctionReference } from "convex/server";
import { throwAsRefusal } from "./refusals.js";

/** A client that can read: a `ConvexReactClient`, a `ConvexHttpClient`, or a `ConvexGameClient`. */
export type ConvexReader = Pick<ConvexReactClient, "watchQuery"> | Pick<ConvexReactClient, "query">;

/** The result of a query, once. */
export async function readOnce<TArgs extends DefaultFunctionArgs, TResult>(
  client: ConvexReader,
  reference: FunctionReference<"query", "public", TArgs, TResult>,
  args: TArgs,
): Promise<TResult> {
  const query = reference as FunctionReference<"query">;
  if ("query" in client) return client.query(query, args).catch(throwAsRefusal);
  const watch = client.watchQuery(query, args);
  let stop = (): void => {};
  const first = new Promise<TResult>((resolve, reject) => {
    function check(): void {
      try {
        const result = watch.localQueryResult();
        if (result !== undefined) resolve(result);
      } catch (error) {
        reject(error);
      }
    }
    stop = watch.onUpdate(check);
    check();
  });
  return first.catch(throwAsRefusal).finally(() => stop());
}
