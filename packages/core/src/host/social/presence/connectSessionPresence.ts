import { createConsoleReporter } from "../../../base/errors.js";
import type { Refusal } from "../../../base/result.js";
import type { Scheduler } from "../../../base/scheduler.js";
import type { PlayableWorld, WorldStatus } from "../../../game/playableWorld.js";
import { createSoloWorld } from "../../../game/soloWorld.js";
import type { MultiplayerSession, SessionWorldOptions } from "../../client/gameBackend.js";
import type { JoinOutcome } from "../../client/joinOutcome.js";
import { Observed } from "../../client/observed.js";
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

  const status = new Observed<WorldStatus>("connected", report);
  const room = new Observed<RoomView, RoomView | null>(joined.room ?? null, report);
  const body = shareBody(own, backend.presenceSync, { serverId, userId: () => session.userId }, scheduler);
  let closedBy: Refusal | null = null;
  let closing: Promise<unknown> | undefined;
  const stops = [
    body.stop,
    backend.feeds?.subscribeRoom(serverId, (next) => next && room.set(next)),
    backend.transport.watchMembership?.(serverId, (state) => {
      if (state.status === "ended") void end(state.refusal);
      else status.set(state.status === "joined" ? "connected" : "reconnecting");
    }),
    ...session.feedActions.map((action) =>
      own.ctx.game.events.on(action, (entry = null) => {
        backend.pushFeedEntry({ serverId, action, entry }).catch((error) => report(error, `the feed "${action}"`));
      }),
    ),
  ];

  async function end(refusal: Refusal, mustLeave = false): Promise<void> {
    if (!closedBy) {
      closedBy = refusal;
      for (const stop of stops) stop?.();
      closing = Promise.all([own.close(), mustLeave && leave()]);
      status.set("closed");
    }
    await closing;
  }

  const { ctx, userId, run, setInput } = own;
  return {
    ok: true,
    world: {
      ...{ ctx, userId, run, setInput, serverId },
      get status() {
        return status.value;
      },
      get room() {
        return room.value;
      },
      get closedBy() {
        return closedBy;
      },
      onStatus: status.subscribe,
      onRoom: room.subscribe,
      others: body.others,
      advance(seconds) {
        if (!room.value || !isWaiting(room.value)) own.advance(seconds);
        if (!closedBy) body.send();
      },
      close: () => end({ reason: "left" }, true),
    },
  };
}
