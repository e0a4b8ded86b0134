import type { PlayableWorld, Refusal } from "@jgengine/core";
import { adapterOf } from "@jgengine/core/runtime/adapter";
import { useEffect, useMemo, useState } from "react";
import { type Opened, openWorld, type PeerRoom } from "./openWorld.js";
import { isPeerToPeer } from "./resolveRoute.js";
import type { WorldTarget } from "./worldTarget.js";

/** How far a player has got into a world. One that closed is kept, so that it stays in view behind the notice. */
export type SessionState =
  | { readonly status: "choosing" | "connecting"; readonly world?: undefined }
  | { readonly status: "connected" | "reconnecting"; readonly world: PlayableWorld }
  | {
      readonly status: "closed";
      readonly world?: PlayableWorld;
      readonly refusal: Refusal;
    };

/** A player's answer to the lobby of a peer-to-peer game. */
export type PeerChoice = { readonly hosts: true } | { readonly code: string };

/** A player's stay in a world, and the ways to begin it again. */
export interface Session {
  readonly state: SessionState;
  /** There once a peer-to-peer game has a room. */
  readonly room?: PeerRoom;
  retry(): void;
  /** Answers the lobby, or without an answer goes back to it. It is there only when the page leaves the choice open. */
  readonly choose?: (choice?: PeerChoice) => void;
  /** Forgets the kept guest and retries. It is there only when the server has turned that guest away. */
  readonly becomeNewGuest?: () => void;
}

type Progress = Pick<Session, "state" | "room"> & Pick<Opened, "forgetGuest">;

const CHOOSING: Progress = { state: { status: "choosing" } };
const CONNECTING: Progress = { state: { status: "connecting" } };

/** Keeps one world open for as long as the component is mounted and the target stays the same. */
export function useSession(given: WorldTarget): Session {
  const { game, pipe, io, multiplayer, ...data } = given;
  const [choice, setChoice] = useState<PeerChoice>();
  const asks = leavesChoice(given);
  // A list or an object that is written inline is a new one at each render, so these are compared by their content.
  const dataText = asks && !choice ? undefined : JSON.stringify({ ...data, ...(asks && choice) });
  const [retries, setRetries] = useState(0);
  const attempt = useMemo(
    () => dataText && { target: { ...JSON.parse(dataText), game, pipe, io, multiplayer } as WorldTarget, retries },
    [game, pipe, io, multiplayer, dataText, retries],
  );
  const [latest, setLatest] = useState<{ attempt: object; progress: Progress }>();
  useEffect(
    () => (attempt ? followWorld(attempt.target, (progress) => setLatest({ attempt, progress })) : undefined),
    [attempt],
  );

  const { state, room, forgetGuest } = !attempt ? CHOOSING : latest?.attempt === attempt ? latest.progress : CONNECTING;
  const retry = (): void => setRetries((count) => count + 1);
  const session = { state, room, retry, choose: asks ? setChoice : undefined };
  // A room or `authorize` says why it refuses. Only `authenticate` does not, and only there could a new guest help.
  const isUnknown = state.status === "closed" && state.refusal.reason === "unauthorized" && !state.refusal.detail;
  if (!forgetGuest || !isUnknown) return session;
  return {
    ...session,
    becomeNewGuest() {
      forgetGuest();
      retry();
    },
  };
}

function leavesChoice(target: WorldTarget): boolean {
  const adapter = adapterOf(target.game.multiplayer);
  const isNamed = adapter?.kind === "p2p" && adapter.room !== undefined;
  return isPeerToPeer(target) && !isNamed && !target.hosts && target.code === undefined;
}

/** Opens a world and reports each of its states, until the function that it gives is called. */
function followWorld(target: WorldTarget, onProgress: (progress: Progress) => void): () => void {
  let progress = CONNECTING;
  const report = (change: Partial<Progress>): void => {
    progress = { ...progress, ...change };
    if (isWanted) onProgress(progress);
  };
  let isWanted = true;
  let leave: (() => void) | undefined;

  // StrictMode runs an effect, undoes it and runs it again in one go. Waiting a moment lets only the last one connect.
  queueMicrotask(async () => {
    if (!isWanted) return;
    const opened = await openWorld(target, (room) => report({ room }));
    const { forgetGuest } = opened;
    if (!opened.ok) return report({ forgetGuest, state: { status: "closed", refusal: opened } });
    const { world } = opened;
    const unsubscribe = world.onStatus(() => report({ state: stateOf(world) }));
    // A page that is hidden may be discarded without another event, so this is the last safe moment to save.
    const saveIfHidden = (): void => void (document.hidden && world.ctx.game.save?.flush());
    document.addEventListener("visibilitychange", saveIfHidden);
    leave = () => {
      document.removeEventListener("visibilitychange", saveIfHidden);
      unsubscribe();
      void world.close();
    };
    if (isWanted) report({ forgetGuest, state: stateOf(world) });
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
