import type { RoomView } from "../rooms/roomEntry.js";
import type { HostLink } from "./hostLink.js";
import { Membership, type MembershipEvents, type WantedWorld } from "./membership.js";
import { Observed } from "./observed.js";
import { TopicBoard } from "./topicBoard.js";
import { WorldStanding, withMembers } from "./worldStanding.js";

/** The key under which a connected world carries its connection, for `socialOf`. */
export const CONNECTION: unique symbol = Symbol.for("jgengine.connection");

interface ConnectionMembers {
  readonly serverId: string;
  readonly room: RoomView | null;
  readonly onRoom: Observed<RoomView>["subscribe"];
  readonly token: string | undefined;
}

/** A link that serves one world alone, and closes with it. */
export class WorldConnection {
  readonly topics: TopicBoard;
  readonly standing: WorldStanding;
  readonly room: Observed<RoomView, null>;
  readonly membership: Membership;
  private leaving: Promise<void> | undefined;

  /** It joins at once. With `onFrame`, it is for the owner to say when the world is connected. */
  constructor(
    readonly link: HostLink,
    wanted: WantedWorld,
    events: Partial<Omit<MembershipEvents, "topicsOf">> = {},
  ) {
    const topics = new TopicBoard(link.onError);
    const standing = new WorldStanding(link.onError);
    const room = new Observed<RoomView, null>(null, link.onError);
    const setRoom = (next?: RoomView | null): void => void (next && room.set(next));
    this.topics = topics;
    this.standing = standing;
    this.room = room;
    this.membership = new Membership(link, wanted, {
      ...events,
      topicsOf: () => topics,
      onJoin(joined) {
        events.onJoin?.(joined);
        if (joined.room && !room.value) topics.subscribe({ channel: "room" }, setRoom);
        setRoom(joined.room);
        if (!events.onFrame) standing.setConnected(true);
      },
      onInterrupt() {
        events.onInterrupt?.();
        standing.setConnected(false);
      },
      onEnd: (refusal) =>
        standing.close(refusal, () => {
          if (refusal.reason !== "left") link.close(refusal);
          topics.end();
          events.onEnd?.(refusal);
        }),
    });
  }

  /** Leaves the world, and then closes the link. */
  leave(): Promise<void> {
    this.leaving ??= this.membership.leave().then(() => this.link.close({ reason: "left" }));
    return this.leaving;
  }

  /** Gives a world the members that show its connection. */
  addTo<T extends object>(world: T): T & ConnectionMembers & WorldStanding["members"] {
    const { link, membership, room, standing } = this;
    return withMembers(withMembers(world, standing.members), {
      [CONNECTION]: this,
      get serverId() {
        return membership.serverId;
      },
      get room() {
        return room.value;
      },
      onRoom: room.subscribe,
      get token() {
        return link.token;
      },
    });
  }
}
