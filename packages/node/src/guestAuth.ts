import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { checkOptions } from "@jgengine/core/internal";
import type { HostRouterAuthenticate } from "@jgengine/ws";
import { loadSecret } from "./loadSecret.js";

/** Where the key that signs guests comes from. Whoever has it can be any guest, and without it every guest is lost. */
export interface GuestAuthOptions {
  /** At least 16 characters. */
  readonly secret?: string;
  /** In place of `secret`: a file that holds it, which is made with a random one if it does not exist. */
  readonly secretFile?: string;
}

const MIN_SECRET_LENGTH = 16;

/**
 * An `authenticate` for games without accounts. A client with no token becomes a new guest, whatever id it claims, and
 * is sent a signed token that names that guest from then on. A token that this secret did not sign is turned away.
 * @capability Let anyone in as a guest who can come back
 */
export function guestAuth(options: GuestAuthOptions): HostRouterAuthenticate {
  checkOptions("guestAuth", options, ["secret", "secretFile"]);
  const { secretFile } = options;
  if ((options.secret === undefined) === (secretFile === undefined)) {
    throw new TypeError("guestAuth needs either secret or secretFile, so that guests are known after a restart.");
  }
  const secret = secretFile === undefined ? options.secret : loadSecret(secretFile);
  if (typeof secret !== "string" || secret.length < MIN_SECRET_LENGTH) {
    const source = secretFile === undefined ? "guestAuth's secret" : `The guest secret in ${secretFile}`;
    throw new TypeError(`${source} must be text of at least ${MIN_SECRET_LENGTH} characters.`);
  }
  const tokenOf = (userId: string): string =>
    `${userId}.${createHmac("sha256", secret).update(userId).digest("base64url")}`;

  return ({ token }) => {
    if (token === undefined) {
      const userId = `guest-${randomBytes(12).toString("base64url")}`;
      return { userId, token: tokenOf(userId) };
    }
    const [userId] = token.split(".", 1);
    const given = Buffer.from(token);
    const expected = Buffer.from(tokenOf(userId));
    return given.length === expected.length && timingSafeEqual(given, expected) ? userId : null;
  };
}
