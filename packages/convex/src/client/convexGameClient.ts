import type { ConvexReactClient } from "convex/react";
import type { DefaultFunctionArgs, FunctionReference } from "convex/server";
import { escapeText } from "../storage/escapeText.js";

/** What the engine needs of a `ConvexReactClient`. Any object with these two methods will do. */
export type ConvexGameClient = Pick<ConvexReactClient, "mutation" | "watchQuery">;

/** Which game a client plays, and as whom. */
export type ConvexGameTransportConfig = {
  gameId: string;
  /** Counts only where the functions' `auth` is `anonymous` and the caller is not signed in. */
  userId?: string;
};

/** The argument by which a client says who it is. Spread it into each call's own. */
export function claimOf({ userId }: Pick<ConvexGameTransportConfig, "userId">): { externalId?: string } {
  return userId === undefined ? {} : { externalId: escapeText(userId) };
}

/**
 * Calls `onChange` with a view of a query's result: at once if the client has it, and whenever it changes. A failed query
 * goes to `onError`, and the subscription stays. Gives a way to stop.
 * @capability Follow a Convex query outside React
 */
export function watchConvexQuery<TArgs extends DefaultFunctionArgs, TResult, TView>(
  client: ConvexGameClient,
  query: FunctionReference<"query", "public", TArgs, TResult>,
  args: TArgs,
  toView: (result: TResult) => TView,
  onChange: (view: TView) => void,
  onError: (error: unknown) => void = console.error,
): () => void {
  const watch = client.watchQuery(query as FunctionReference<"query">, args);
  function deliver(): void {
    try {
      const result = watch.localQueryResult() as TResult | undefined;
      if (result !== undefined) onChange(toView(result));
    } catch (error) {
      onError(error);
    }
  }
  const stop = watch.onUpdate(deliver);
  deliver();
  return stop;
}
