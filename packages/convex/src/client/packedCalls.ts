import type { DefaultFunctionArgs, FunctionReference } from "convex/server";
import type { CallerArgs } from "../rooms/roomWire.js";
import { readOnce } from "../social/readOnce.js";
import { unpackValue } from "../storage/packValue.js";
import {
  type ConvexGameClient,
  type ConvexGameTransportConfig,
  claimOf,
  watchConvexQuery,
} from "./convexGameClient.js";

/** Calls functions as one user, and gets their results exactly. */
export class PackedCalls {
  private readonly caller: CallerArgs;

  constructor(
    private readonly client: ConvexGameClient,
    config: ConvexGameTransportConfig,
  ) {
    this.caller = { ...claimOf(config), packed: true };
  }

  async mutate<TArgs extends DefaultFunctionArgs, TResult>(
    mutation: FunctionReference<"mutation", "public", TArgs, TResult>,
    args: NoInfer<TArgs>,
  ): Promise<TResult> {
    return unpackValue(
      await this.client.mutation(mutation as FunctionReference<"mutation">, { ...args, ...this.caller }),
    );
  }

  watch<TArgs extends DefaultFunctionArgs, TResult>(
    query: FunctionReference<"query", "public", TArgs, TResult>,
    args: NoInfer<TArgs>,
    onChange: (result: TResult) => void,
  ): () => void {
    const unpack = (result: TResult): TResult => unpackValue(result as string[]);
    return watchConvexQuery(this.client, query, { ...args, ...this.caller }, unpack, onChange);
  }

  async ask<TArgs extends DefaultFunctionArgs, TResult>(
    query: FunctionReference<"query", "public", TArgs, TResult>,
    args: NoInfer<TArgs>,
  ): Promise<TResult> {
    return unpackValue((await readOnce(this.client, query, { ...args, ...this.caller })) as string[]);
  }
}
