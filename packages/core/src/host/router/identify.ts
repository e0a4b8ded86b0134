import { type Outcome, refuse } from "../../base/result.js";
import { text } from "../protocol/fields.js";
import { MAX_ID_LENGTH, MAX_TOKEN_LENGTH } from "../protocol/messageLimits.js";
import type { HostRouterOptions, HostRouterTransport } from "./routerTypes.js";

/** Decides who a client is. It rejects if `authenticate` throws or gives something that is no identity. */
export async function identify(
  { authenticate, allowAnonymous = false }: Pick<HostRouterOptions, "authenticate" | "allowAnonymous">,
  { isLocal }: Pick<HostRouterTransport, "isLocal">,
  { userId, token }: { userId?: string; token?: string },
): Promise<Outcome<{ userId: string; token?: string }>> {
  if (!authenticate) {
    if ((isLocal ?? allowAnonymous) !== true) {
      return refuse("unauthorized", "Without authenticate, only this machine may join.");
    }
    return userId === undefined
      ? refuse("unauthorized", "userId: an anonymous client must give one")
      : { ok: true, userId };
  }
  const verdict = await authenticate({ userId: userId ?? "", token });
  if (verdict === null || verdict === undefined || verdict === "") return refuse("unauthorized");
  const identity = typeof verdict === "object" ? verdict : { userId: verdict, token: undefined };
  if (!text(MAX_ID_LENGTH).accepts(identity.userId)) {
    throw new TypeError(`authenticate must give null, or a user id of 1 to ${MAX_ID_LENGTH} characters.`);
  }
  // A client sends its token with each hello, so one that a hello cannot carry would lock it out.
  if (identity.token !== undefined && !text(MAX_TOKEN_LENGTH).accepts(identity.token)) {
    throw new TypeError(`A token that authenticate gives must be text of 1 to ${MAX_TOKEN_LENGTH} characters.`);
  }
  return { ok: true, userId: identity.userId, token: identity.token };
}
