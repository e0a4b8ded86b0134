import { createConsoleReporter } from "../../../base/errors.js";
import type { Refusal } from "../../../base/result.js";
import type { Scheduler } from "../../../base/scheduler.js";
import type { PlayableWorld } from "../../../game/playableWorld.js";
import { createSoloWorld } from "../../../game/soloWorld.js";
import type { MultiplayerSession, SessionWorldOptions } from "../../client/gameBackend.js";
import { type JoinOutcome, joinRefused } from "../../client/joinOutcome.js";
import { Observed } from "../../client/observed.js";
import { WorldStanding, withMembers } from "../../client/worldStanding.js";
import { isWaiting, type RoomView } from "../../rooms/roomEntry.js";
import type { PresenceWorld } from "./connectPresence.js";
import { shareBody } from "./shareBody.js";

/** `connectPresence` over a session's backend in place of a socket. The world's own player is `"player"`. */
export async function connectSessionPresence(
  scheduler: Scheduler,
  session: MultiplayerSession,
  { game, serverId: wanted, code, attributes, content, onError }: Omit<SessionWorldOptions, "role" | "predict">,
): Promise<JoinOutcome<{ world: Omit<PresenceWorld, "token"> }>> {
  const { gameId, backend } = session;
  const report = onError ?? createConsoleReporter();
  const joined = await backend.transport.joinServer({ gameId, serverId: wanted, code, attributes });
  if (!joined.ok) return joined;
  const { serverId } = joined;
  const leave = (): Promise<void> => backend.transport.leaveServer({ serverId });
  let own: PlayableWorld;
  try {
    own = createSoloWorld({ game, content, onError });
  } catch (error) {
    await leave();
    throw error;
  }

  const standing = new WorldStanding(report);
  standing.setConnected(true);
  const room = new Observed<RoomView, RoomView | null>(joined.room ?? null, report);
  const body = shareBody(own, backend.presenceSync, { serverId, userId: () => session.userId }, scheduler);
  let closing: Promise<unknown> | undefined;
  const stops = [
    body.stop,
    backend.feeds?.subscribeRoom(serverId, (next) => next && room.set(next)),
    ...session.feedActions.map((action) =>
      own.ctx.game.events.on(action, (entry = null) => {
        backend.pushFeedEntry({ serverId, action, entry }).catch((error) => report(error, `the feed "${action}"`));
      }),
    ),
  ];

  async function end(refusal: Refusal, mustLeave = false): Promise<void> {
    standing.close(refusal, () => {
      for (const stop of stops) stop?.();
      closing = Promise.all([own.close(), mustLeave && leave()]);
    });
    await closing;
  }

  // Last, as it says at once if the membership has ended since the join.
  const stopWatching = backend.transport.watchMembership?.(serverId, (state) => {
    if (state.status === "ended") void end(state.refusal);
    else standing.setConnected(state.status === "joined");
  });
  if (standing.closedBy) {
    stopWatching?.();
    return joinRefused(standing.closedBy);
  }
  stops.push(stopWatching);

  const { ctx, userId, run, setInput } = own;
  const world = {
    ctx,
    userId,
    run,
    setInput,
    serverId,
    get room() {
      return room.value;
    },
    onRoom: room.subscribe,
    others: body.others,
    advance(seconds: number) {
      if (!room.value || !isWaiting(room.value)) own.advance(seconds);
      if (!standing.closedBy) body.send();
    },
    close: () => end({ reason: "left" }, true),
  };
  return { ok: true, world: withMembers(world, standing.members) };
}
