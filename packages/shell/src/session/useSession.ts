import type { PlayableWorld, Refusal } from "@jgengine/core";
import { useEffect, useMemo, useState } from "react";
import { guestSlot } from "./guestSlot.js";
import { openWorld, type WorldTarget } from "./openWorld.js";

/** How far a player has got into a world. One that closed is kept, so that it stays in view behind the notice. */
export type SessionState =
  | { readonly status: "connecting"; readonly world?: undefined }
  | { readonly status: "connected" | "reconnecting"; readonly world: PlayableWorld }
  | { readonly status: "closed"; readonly world?: PlayableWorld; readonly refusal: Refusal };

/** A player's stay in a world, and the ways to begin it again. */
export interface Session {
  readonly state: SessionState;
  retry(): void;
  /** Forgets the kept guest and retries. It is there only when the server has turned that guest away. */
  readonly becomeNewGuest?: () => void;
}

const CONNECTING: SessionState = { status: "connecting" };

/** Keeps one world open for as long as the component is mounted and the target stays the same. */
export function useSession({ game, wsUrl: givenUrl, userId, token, pipe, predict, role }: WorldTarget): Session {
  // A list that is written inline is a new array at each render, so it is compared by its content.
  const urlText = JSON.stringify(givenUrl);
  const wsUrl: WorldTarget["wsUrl"] = useMemo(() => urlText && JSON.parse(urlText), [urlText]);
  const [retries, setRetries] = useState(0);
  const attempt = useMemo(
    () => ({ game, wsUrl, userId, token, pipe, predict, role, retries }),
    [game, wsUrl, userId, token, pipe, predict, role, retries],
  );
  const [latest, setLatest] = useState<{ attempt: WorldTarget; state: SessionState }>();
  useEffect(() => followWorld(attempt, (state) => setLatest({ attempt, state })), [attempt]);

  const state = latest?.attempt === attempt ? latest.state : CONNECTING;
  const retry = (): void => setRetries((count) => count + 1);
  const isTurnedAway = state.status === "closed" && state.refusal.reason === "unauthorized";
  const guest = isTurnedAway && wsUrl !== undefined && token === undefined ? guestSlot(wsUrl, userId) : undefined;
  if (guest?.read() === undefined) return { state, retry };
  return {
    state,
    retry,
    becomeNewGuest() {
      guest.clear();
      retry();
    },
  };
}

/** Opens a world and reports each of its states, until the function that it gives is called. */
function followWorld(target: WorldTarget, report: (state: SessionState) => void): () => void {
  let isWanted = true;
  let leave: (() => void) | undefined;

  // StrictMode runs an effect, undoes it and runs it again in one go. Waiting a moment lets only the last one connect.
  queueMicrotask(async () => {
    if (!isWanted) return;
    const opened = await openWorld(target);
    if (!opened.ok) {
      if (isWanted) report({ status: "closed", refusal: opened });
      return;
    }
    const { world } = opened;
    const unsubscribe = world.onStatus(() => report(stateOf(world)));
    // A page that is hidden may be discarded without another event, so this is the last safe moment to save.
    const saveIfHidden = (): void => void (document.hidden && world.ctx.game.save?.flush());
    document.addEventListener("visibilitychange", saveIfHidden);
    leave = () => {
      document.removeEventListener("visibilitychange", saveIfHidden);
      unsubscribe();
      void world.close();
    };
    if (isWanted) report(stateOf(world));
    else leave();
  });

  return () => {
    isWanted = false;
    leave?.();
  };
}

function stateOf(world: PlayableWorld): SessionState {
  const { status, closedBy } = world;
  return status === "closed" ? { status, world, refusal: closedBy ?? { reason: "closed" } } : { status, world };
}
