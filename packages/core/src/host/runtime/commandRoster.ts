// A profile follows its player from world to world, and the store lets only the world that holds it write it. So a
// player who joins takes their profile first, and a world that finds a member's profile taken lets that member go.

import type { Refusal } from "../../base/result.js";
import { getOwn } from "../../codec/plainValue.js";
import type { ServerMemberRecord } from "../../persist/records/hostRecords.js";
import type { HostRows } from "../hostedWorld.js";
import { type Hold, holdTogether } from "./rowCache.js";
import type { RowRecords } from "./rowMigrations.js";
import type { WorldRows } from "./worldRows.js";

const STALE: Refusal = { reason: "world-restarting", detail: "This world has an old copy of the player's profile." };

/** The members of a command world. Their rows stay in memory while they are in it. */
export class CommandRoster {
  private readonly present = new Map<string, Hold>();
  private listed: readonly string[] | undefined;

  constructor(
    private readonly rows: WorldRows,
    private readonly records: RowRecords,
  ) {}

  get size(): number {
    return this.present.size;
  }

  has(userId: string): boolean {
    return this.present.has(userId);
  }

  ids(): readonly string[] {
    this.listed ??= [...this.present.keys()];
    return this.listed;
  }

  /** Seats those who were present at the last save, but for any whose profile has gone to another world. */
  async load(): Promise<void> {
    const { rows, records } = this;
    const { gameId, serverId } = rows.record;
    const stored = await records.loadMembers(serverId);
    const members = [...stored, ...(await this.loadUnenrolled(stored))];
    const profiles = await Promise.all(
      members.map(({ userId }) => (rows.hasProfiles ? records.loadProfile({ gameId, userId }) : null)),
    );
    for (const [index, member] of members.entries()) {
      rows.members.learn(member.userId, member);
      rows.players.learn(member.userId, rows.rowOf(member.userId, profiles[index]));
      this.present.set(member.userId, this.hold(member.userId));
    }
    for (const { userId } of members.slice(stored.length)) this.writeMember(userId, { isPresent: true });
    const listed = rows.record.topology === "shared" ? [] : this.ids();
    if (rows.record.memberUserIds.length !== listed.length) rows.describe({ memberUserIds: [...listed] });
    for (const [index, { userId }] of members.entries()) if (rows.isHeldElsewhere(profiles[index])) this.disown(userId);
  }

  /** A user's own rows. */
  hold(userId: string): Hold {
    return holdTogether(this.rows.players.hold([userId]), this.rows.members.hold([userId]));
  }

  /** Makes this world the holder of a user's profile. Their rows must be held and loaded. */
  async takeProfile(userId: string): Promise<Refusal | undefined> {
    const { rows, records } = this;
    const { gameId, serverId } = rows.record;
    if (rows.players.get(userId) && rows.isHeldElsewhere(await records.loadProfile({ gameId, userId }))) {
      // Taking it back now would let that old copy be stored. As things are, its save fails and the world reloads.
      if (rows.players.isUnsaved(userId)) return STALE;
      this.disown(userId);
    }
    if (rows.players.get(userId)) return undefined;
    const profile = await records.takeProfile({ gameId, userId, serverId });
    if (profile && !rows.players.get(userId)) rows.players.learn(userId, rows.rowOf(userId, profile));
    return undefined;
  }

  /** The user's rows must be held and loaded. */
  add(userId: string): void {
    this.present.set(userId, this.hold(userId));
    this.notePresence(userId);
  }

  remove(userId: string): void {
    const hold = this.present.get(userId);
    if (!hold) return;
    const { rows } = this;
    const { [userId]: kept, ...sessionPlayers } = rows.record.sessionPlayers;
    const row = rows.players.get(userId);
    if (!rows.hasProfiles) rows.players.write(userId, undefined);
    else if (row && Object.keys(row.session ?? {}).length > 0) rows.players.write(userId, { ...row, session: {} });
    if (kept && Object.hasOwn(rows.record.sessionPlayers, userId)) rows.describe({ sessionPlayers });
    this.present.delete(userId);
    this.notePresence(userId);
    hold.release();
  }

  /** The host's own rows, of users whose rows are held. */
  hostRows<T>(name: string): HostRows<T> {
    const { members } = this.rows;
    const keyOf = (key: string | undefined): string => (key === undefined ? name : `${name}:${key}`);
    return {
      get: (userId, key) => getOwn(members.get(userId)?.rows, keyOf(key)) as T | undefined,
      put: (userId, value, key) => {
        if (!members.isLoaded(userId)) return;
        const { [keyOf(key)]: _former, ...others } = members.get(userId)?.rows ?? {};
        this.writeMember(userId, { rows: value === undefined ? others : { ...others, [keyOf(key)]: value } });
      },
    };
  }

  /** Members whom only the world's record names, as when a tool wrote it with `saveServer`. */
  private async loadUnenrolled(enrolled: readonly ServerMemberRecord[]): Promise<ServerMemberRecord[]> {
    const { serverId, memberUserIds } = this.rows.record;
    const missing = new Set(memberUserIds);
    for (const { userId } of enrolled) missing.delete(userId);
    return Promise.all(
      [...missing].map(
        async (userId) =>
          (await this.records.loadMember({ serverId, userId })) ?? { serverId, userId, isPresent: true, rows: {} },
      ),
    );
  }

  private disown(userId: string): void {
    this.rows.players.learn(userId, undefined);
    this.remove(userId);
  }

  private notePresence(userId: string): void {
    this.listed = undefined;
    this.rows.revision++;
    this.writeMember(
      userId,
      this.has(userId) ? { isPresent: true } : { isPresent: false, leftAt: this.rows.noteLeave() },
    );
    if (this.rows.record.topology !== "shared") this.rows.describe({ memberUserIds: [...this.ids()] });
  }

  private writeMember(userId: string, fields: Partial<ServerMemberRecord>): void {
    const { members, record } = this.rows;
    const member = members.get(userId) ?? { serverId: record.serverId, userId, isPresent: false, rows: {} };
    members.write(userId, { ...member, ...fields });
  }
}
