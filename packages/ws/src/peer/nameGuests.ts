import type { HostRouterAuthenticate } from "@jgengine/core/host";
import { realPlatform } from "../platform.js";

const MAX_IDENTITIES = 10_000;

/** Ignores what a guest claims to be. Only a token that this host gave out brings a guest back as who they were. */
export function nameGuests(): HostRouterAuthenticate {
  const userIds = new Map<string | undefined, string>();
  return (claim) => {
    const known = userIds.get(claim.token);
    if (known !== undefined || userIds.size === MAX_IDENTITIES) return known ?? null;
    const issued = { userId: `guest-${realPlatform.randomId().slice(0, 16)}`, token: realPlatform.randomId() };
    userIds.set(issued.token, issued.userId);
    return issued;
  };
}
