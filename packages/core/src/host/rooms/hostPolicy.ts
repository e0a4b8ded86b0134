import type { GameServerStatus, SessionVisibility } from "../../persist/records/hostRecords.js";
import { isSameJoinCode } from "./joinCode.js";

/**
 * Where a player who names no world goes. `auto` fills public rooms and opens another when all are full. `singleton`
 * keeps to one world, and refuses when that is full.
 */
export type MatchmakingMode = "auto" | "singleton";

/** What matchmaking needs to know of a room. */
export type JoinCandidate = {
  memberUserIds: readonly string[];
  slotsPerServer: number;
  visibility?: SessionVisibility | undefined;
  createdAt: number;
};

/** What matchmaking decided. */
export type JoinTarget<T extends JoinCandidate> =
  { kind: "join"; row: T } | { kind: "create" } | { kind: "refuse"; reason: string };

/** Whether the user is on the roster. */
export function isServerMember(memberUserIds: readonly string[], userId: string): boolean {
  return memberUserIds.includes(userId);
}

/** Whether there is no slot for this user. There always is for a member. */
export function isServerFull(memberCount: number, slotsPerServer: number, isMember: boolean): boolean {
  return !isMember && memberCount >= slotsPerServer;
}

/** A new roster with the user on it once, at the end if they are new. */
export function withJoinedMember(memberUserIds: readonly string[], userId: string): string[] {
  return isServerMember(memberUserIds, userId) ? [...memberUserIds] : [...memberUserIds, userId];
}

/** A new roster without the user, in the same order. */
export function withoutMember(memberUserIds: readonly string[], userId: string): string[] {
  return memberUserIds.filter((id) => id !== userId);
}

/** A room that empties is `open` again. Any other keeps its status. */
export function statusAfterLeave(remainingMemberCount: number, currentStatus: GameServerStatus): GameServerStatus {
  return remainingMemberCount === 0 ? "open" : currentStatus;
}

/** Whether strangers may see the room in a list. */
export function isListablePublicly(visibility: SessionVisibility | undefined): boolean {
  return visibility !== "private";
}

/** Whether a private room lets someone in: a member, or one with its code, whatever its case, spaces and dashes. */
export function canJoinPrivateServer(args: {
  isMember: boolean;
  joinCode: string | undefined;
  suppliedCode: string | undefined;
}): boolean {
  return args.isMember || isSameJoinCode(args.joinCode, args.suppliedCode);
}

/** Whether the room is private, and the user is no member and lacks its code. */
export function isPrivateJoinBlocked(args: {
  visibility: SessionVisibility | undefined;
  memberUserIds: readonly string[];
  userId: string;
  joinCode: string | undefined;
  suppliedCode: string | undefined;
}): boolean {
  if (isListablePublicly(args.visibility)) return false;
  return !canJoinPrivateServer({ ...args, isMember: isServerMember(args.memberUserIds, args.userId) });
}

/** Whether matchmaking may send the user to this room: it is theirs already, or public with a free slot. */
export function isAutoJoinCandidate(args: {
  memberUserIds: readonly string[];
  slotsPerServer: number;
  visibility: SessionVisibility | undefined;
  userId: string;
}): boolean {
  if (isServerMember(args.memberUserIds, args.userId)) return true;
  return isListablePublicly(args.visibility) && !isServerFull(args.memberUserIds.length, args.slotsPerServer, false);
}

/**
 * Picks a room for a user who named none: their own, else under `auto` the fullest public one with a free slot (the
 * oldest among equals), and under `singleton` the oldest public one, or the refusal `full`.
 * @capability Match players to rooms in a host of my own
 */
export function selectJoinTarget<T extends JoinCandidate>(
  rows: readonly T[],
  args: {
    userId: string;
    /** Defaults to `auto`. */
    mode?: MatchmakingMode;
    /** Overrides the capacity that each row has stored. */
    slotsPerServer?: number;
  },
): JoinTarget<T> {
  const oldestFirst = [...rows].sort((a, b) => a.createdAt - b.createdAt);
  const own = oldestFirst.find((row) => isServerMember(row.memberUserIds, args.userId));
  if (own) return { kind: "join", row: own };
  const listed = oldestFirst.filter((row) => isListablePublicly(row.visibility));
  const hasSlot = (row: T): boolean =>
    !isServerFull(row.memberUserIds.length, args.slotsPerServer ?? row.slotsPerServer, false);
  if (args.mode === "singleton" && listed.length > 0) {
    return hasSlot(listed[0]) ? { kind: "join", row: listed[0] } : { kind: "refuse", reason: "full" };
  }
  const [fullest] = listed.filter(hasSlot).sort((a, b) => b.memberUserIds.length - a.memberUserIds.length);
  return fullest ? { kind: "join", row: fullest } : { kind: "create" };
}
