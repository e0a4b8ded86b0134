import { type Outcome, refuse } from "../base/result.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { HostedWorld } from "./hostedWorld.js";
import type { GameRuntimeServerView } from "./protocol/protocol.js";
import type { Topic } from "./protocol/topic.js";
import { type Subscription, whenChanged } from "./subscription.js";

/** What a world's topics need of its room. */
export interface TopicRoom {
  readonly gameId: string;
  readonly serverId: string;
  readonly world: HostedWorld;
  wallClock(): number;
  requestFrame(): void;
}

/** A world as the JSON API gives it to one viewer. A live world gives a diff if it can from `sinceRevision`. */
export function serverViewOf(
  room: TopicRoom,
  viewer: SnapshotViewer,
  sinceRevision: number | null,
): GameRuntimeServerView<unknown> {
  const { gameId, serverId, world } = room;
  const revision = world.revision();
  return { serverId, gameId, revision, ...world.view(sinceRevision, viewer), updatedAt: room.wallClock() };
}

/** Follows a topic of the world's own state. */
export function followWorld(
  room: TopicRoom,
  topic: Topic,
  viewer: SnapshotViewer,
): Outcome<{ subscription: Subscription }> {
  const subscription =
    topic.channel === "server"
      ? followServer(room, viewer)
      : room.world.paged?.follow(topic, viewer.userId, () => room.requestFrame());
  if (subscription) return { ok: true, subscription };
  return refuse("unknown-channel", `This world has no channel "${topic.channel}" for this client.`);
}

function followServer(room: TopicRoom, viewer: SnapshotViewer): Subscription {
  let cursor: number | null = null;
  return whenChanged(
    () => room.world.revision(),
    () => {
      const view = serverViewOf(room, viewer, cursor);
      cursor = view.revision;
      return view;
    },
  );
}
