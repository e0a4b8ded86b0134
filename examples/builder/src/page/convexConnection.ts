import { type ConvexBackend, createConvexBackend, randomConvexPlayerId } from "@jgengine/convex";
import { ConvexReactClient } from "convex/react";
import { GAME_ID } from "../rules/runtime.js";
import { keepGuest, keptGuest } from "./connection.js";

/** Connects as a guest, whom a deployment believes only with `ALLOW_ANONYMOUS`. For accounts, add `client.setAuth`. */
export function connectorTo(url: string): () => ConvexBackend {
  const client = new ConvexReactClient(url);
  const userId = keptGuest() ?? randomConvexPlayerId();
  keepGuest(userId);
  return () => createConvexBackend({ client, gameId: GAME_ID, userId });
}
