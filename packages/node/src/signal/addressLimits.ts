import { isIPv6 } from "node:net";
import type { CommandRateLimit } from "@jgengine/core/host";
import { RateWindow } from "@jgengine/core/internal";

/** What one address has done lately. */
export interface Allowance {
  sockets: number;
  readonly attempts: RateWindow;
  /** Its wrong codes. While this has no room, a right one must be refused too, or it could go on guessing. */
  readonly misses: RateWindow;
}

const ATTEMPTS: CommandRateLimit = { count: 120, perMs: 60_000 };
const MISSES: CommandRateLimit = { count: 10, perMs: 60_000 };
const MAX_SOCKETS = 64;
const MAX_ADDRESSES = 50_000;

/** Bounds what each address may ask of a signalling endpoint. It forgets those that it has not seen for longest. */
export class AddressLimits {
  private readonly allowances = new Map<string, Allowance>();

  /** Counts a new socket, unless its address has had too many. Take one from `sockets` when it closes. */
  admit(address: string, nowMs: number): Allowance | undefined {
    const { allowances } = this;
    const key = networkOf(address);
    const allowance = allowances.get(key) ?? {
      sockets: 0,
      attempts: new RateWindow(ATTEMPTS),
      misses: new RateWindow(MISSES),
    };
    allowances.delete(key);
    allowances.set(key, allowance);
    if (allowances.size > MAX_ADDRESSES) allowances.delete(allowances.keys().next().value as string);
    if (allowance.sockets >= MAX_SOCKETS || !allowance.attempts.allow(nowMs)) return undefined;
    allowance.sockets++;
    return allowance;
  }
}

/** One IPv6 subscriber has a whole /64. */
function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes(".")) return address;
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(":");
}
