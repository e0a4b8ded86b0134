import { checkChoice, MAX_ID_LENGTH, refuse } from "@jgengine/core/internal";
import type { Auth } from "convex/server";
import { unescapeText } from "./storage/escapeText.js";

/**
 * Who may call. `required`, the default, admits those whom `ctx.auth` knows. `anonymous` also believes any caller's
 * `externalId`, so anyone can act as anyone: it is for development and for games with nothing to lose.
 */
export type JgAuthMode = "anonymous" | "required";

/** What a caller who is not known is told. */
export const UNKNOWN_CALLER = refuse("unauthorized", "Sign in first.");

/** Checks a factory's `auth` option, and fills in its default. */
export function authModeOf(auth: JgAuthMode = "required"): JgAuthMode {
  return checkChoice("auth", auth, ["anonymous", "required"]);
}

/**
 * The caller's user id, as game code sees it, or null. It is the `subject` of a signed-in caller, whatever they claim.
 * `externalId` is as it arrived, escaped.
 */
export async function resolveUserId(
  ctx: { auth: Auth },
  mode: JgAuthMode,
  externalId: string | undefined,
): Promise<string | null> {
  const identity = await ctx.auth.getUserIdentity();
  if (identity) return identity.subject;
  if (mode !== "anonymous" || externalId === undefined) return null;
  const userId = unescapeText(externalId);
  return isId(userId) ? userId : null;
}

/** Whether a text may name a user, game, world or command. The bound is that of every other host. */
export function isId(text: string): boolean {
  return text !== "" && text.length <= MAX_ID_LENGTH;
}
