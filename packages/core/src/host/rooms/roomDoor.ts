import type { HostedWorld } from "../hostedWorld.js";
import { type Subscription, whenChanged } from "../subscription.js";
import { isServerFull, isServerMember } from "./hostPolicy.js";
import {
  charterOf,
  isWaiting,
  type RoomCharter,
  type RoomEntry,
  type RoomView,
  roomViewOf,
  statusWith,
} from "./roomEntry.js";
import type { RoomRules } from "./roomRules.js";

/** One loaded world as a room: its charter, its status and its slots. */
export class RoomDoor {
  /** Undefined until the world is made a room, which one in no directory never is. */
  charter: RoomCharter | undefined;
  /** The client that made the room, if that was since it loaded. Should it ask again, it gets this room. */
  founder: string | undefined;
  /** Players who were let in, and are not yet members. Each has a slot. */
  private readonly arriving: string[] = [];
  private updatedAt: number;
  /** Counts the changes that those in the room are to be told of. */
  private news = 0;

  constructor(
    private readonly serverId: string,
    private readonly world: HostedWorld,
    readonly rules: RoomRules,
    private readonly wallClock: () => number,
    private readonly onChange: () => void,
  ) {
    this.updatedAt = wallClock();
    if (!rules.isListed) return;
    this.charter = world.shelf?.read();
    this.store();
  }

  get isWaiting(): boolean {
    return isWaiting({ status: this.charter?.status ?? "open", minPlayersToStart: this.rules.minPlayersToStart });
  }

  /** Members, and those who are about to be. */
  occupants(): readonly string[] {
    const members = this.world.members();
    return this.arriving.length === 0 ? members : [...new Set([...members, ...this.arriving])];
  }

  hasSlotFor(userId: string): boolean {
    const { slotsPerServer } = this.rules;
    if (this.world.members().length + this.arriving.length < slotsPerServer) return true;
    const occupants = this.occupants();
    return !isServerFull(occupants.length, slotsPerServer, isServerMember(occupants, userId));
  }

  /** Keeps a slot for a player while `admit` runs. */
  async holdSlot<T>(userId: string, admit: () => Promise<T>): Promise<T> {
    this.arriving.push(userId);
    try {
      return await admit();
    } finally {
      this.arriving.splice(this.arriving.indexOf(userId), 1);
    }
  }

  /** Makes the world a room: a new one, or one that only the directory remembers, as when its game is not saved. */
  found(given: Partial<RoomCharter>, founder?: string): void {
    this.charter = charterOf({ status: "open", createdAt: this.wallClock(), ...given });
    this.founder = founder;
    this.store();
  }

  /** Admits no newcomer from now on. */
  shut(): void {
    if (!this.charter) return;
    this.charter = { ...this.charter, status: "closed" };
    this.store();
    this.announce();
  }

  /** Call after each join and leave, before the save that stores it. */
  noteRoster(): void {
    if (!this.charter) return;
    const before = this.charter.status;
    this.store();
    // Telling a whole shared world of each join would cost the square of its size.
    if (this.rules.topology === "rooms" || before === "open" || this.charter.status !== before) this.announce();
  }

  entry(memberUserIds: readonly string[] = this.occupants()): RoomEntry | undefined {
    const { charter, serverId, updatedAt } = this;
    const { topology, slotsPerServer } = this.rules;
    const memberCount = memberUserIds.length;
    return charter && { ...charter, serverId, topology, slotsPerServer, memberUserIds, memberCount, updatedAt };
  }

  view(): RoomView | undefined {
    return this.charter && roomViewOf(this.charter, this.world.members().length, this.rules);
  }

  /** The `room` channel. */
  follow(): Subscription | undefined {
    return (
      this.charter &&
      whenChanged(
        () => this.news,
        () => this.view(),
      )
    );
  }

  private announce(): void {
    this.news++;
    this.onChange();
  }

  private store(): void {
    const { charter, world } = this;
    if (!charter) return;
    const members = world.members();
    this.charter = { ...charter, status: statusWith(members.length, charter.status, this.rules.minPlayersToStart) };
    this.updatedAt = this.wallClock();
    world.shelf?.put(this.entry(members) as RoomEntry);
  }
}
