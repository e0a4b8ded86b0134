import type { ErrorReporter } from "../../base/errors.js";
import { refuse } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import { type HostOutcome, STORE_UNAVAILABLE } from "../hostRefusal.js";
import type { Room } from "../room.js";
import type { RoomKeeper } from "../roomKeeper.js";
import { withDeadline } from "../withDeadline.js";

/** A member of a world. `gameId` is needed only if they are in two games' worlds with one `serverId`. */
export interface MemberAddress {
  readonly userId: string;
  readonly serverId: string;
  readonly gameId?: string;
}

/** What a recall takes from its host. */
export interface MemberRecallOptions {
  readonly keeper: RoomKeeper;
  readonly records: HostPersistence;
  readonly scheduler: Scheduler;
  readonly storeTimeoutMs: number;
  readonly onError: ErrorReporter;
  onLoad(room: Room): void;
}

type Found = HostOutcome<{ readonly room: Room }>;

const NOT_A_MEMBER = refuse("not-a-member");

/** Loads a command world for a call on behalf of one of its stored members, as after a restart. */
export class MemberRecall {
  /** A member's calls share one, and so keep their order. */
  private readonly underWay = new Map<string, Promise<Found>>();

  constructor(private readonly options: MemberRecallOptions) {}

  /** It loads nothing for anyone else, and never makes a world. */
  roomOf(member: MemberAddress): Promise<Found> {
    const key = JSON.stringify([member.gameId, member.serverId, member.userId]);
    const found = this.underWay.get(key) ?? this.load(member).finally(() => this.underWay.delete(key));
    this.underWay.set(key, found);
    return found;
  }

  private async load(member: MemberAddress): Promise<Found> {
    const { keeper, scheduler, storeTimeoutMs, onError, onLoad } = this.options;
    const reading = this.gameOf(member).catch((error) => void onError(error, "looking up a member"));
    const gameId = await withDeadline(scheduler, storeTimeoutMs, reading, () => undefined);
    if (gameId === undefined) return { ok: false, ...STORE_UNAVAILABLE };
    if (gameId === null) return NOT_A_MEMBER;
    const found = await keeper.roomAt({ gameId, serverId: member.serverId });
    if (!found.ok) return found;
    const { room } = found;
    if (room.closed) return NOT_A_MEMBER;
    room.keep();
    onLoad(room);
    void room.turnAway();
    return room.has(member.userId) ? found : NOT_A_MEMBER;
  }

  /** Null unless the store has the user in that world. */
  private async gameOf({ userId, serverId, gameId }: MemberAddress): Promise<string | null> {
    const { records } = this.options;
    const record = await records.loadServer(serverId);
    if (!record || record.live || record.gameId !== (gameId ?? record.gameId)) return null;
    const isPresent =
      record.memberUserIds.includes(userId) || (await records.loadMember({ serverId, userId }))?.isPresent;
    return isPresent ? record.gameId : null;
  }
}
