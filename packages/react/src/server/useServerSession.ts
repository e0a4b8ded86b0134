import type { GameRuntimeTransport, JoinServerResult } from "@jgengine/core/host";
import { useCallback, useMemo, useState } from "react";
import { refusalOfError } from "../explainRefusal.js";
import { useFeed } from "../useFeed.js";
import { useLatest } from "../useLatest.js";
import { holdServer } from "./holdServer.js";
import type { JoinedSession, ServerSession, SessionBackend, SessionState } from "./sessionTypes.js";

type JoinRequest = Parameters<GameRuntimeTransport["joinServer"]>[0];

/** Which world to join, as `transport.joinServer` takes it, and through what. */
export type ServerSessionOptions<TBackend extends SessionBackend = SessionBackend> = JoinRequest & {
  /**
   * A backend that you keep and close, or a function that makes one. The function is called for each attempt, whose
   * backend is closed with it, so that a retry starts from a new connection. It may be written inline.
   */
  readonly backend: TBackend | (() => TBackend);
};

const JOINING = { status: "joining" } as const;

/**
 * Is in a world while the component is mounted. It leaves on `pagehide`, joins again when the page comes back from the
 * browser's cache, and under StrictMode joins once.
 * @capability Join a command world from React
 */
export function useServerSession<TBackend extends SessionBackend>(
  options: ServerSessionOptions<TBackend>,
): ServerSession<TBackend> {
  const { backend: given, ...request } = options;
  const latest = useLatest(given);
  const kept = typeof given === "function" ? undefined : given;
  // Options that are written inline are a new object at each render, so they are compared by their content.
  const requestText = JSON.stringify(request);
  const [attempt, setAttempt] = useState(0);
  const retry = useCallback(() => setAttempt((count) => count + 1), []);

  const target = useMemo(() => ({ request: JSON.parse(requestText) as JoinRequest }), [requestText]);

  // Each attempt is another subscription.
  const subscribe = useMemo(
    () => (report: (state: SessionState<TBackend>) => void) => stay(kept ?? latest.current, target, report, retry),
    [kept, target, retry, attempt],
  );
  const state = useFeed(subscribe) ?? JOINING;
  return useMemo(() => ({ ...state, retry }), [state, retry]);
}

/**
 * Joins a world and reports each state of the membership, until the function that it gives is called. It leaves in
 * `target` the request that leads back to that world.
 */
function stay<TBackend extends SessionBackend>(
  source: TBackend | (() => TBackend),
  target: { request: JoinRequest },
  report: (state: SessionState<TBackend>) => void,
  retry: () => void,
): () => void {
  let isWanted = true;
  let made: TBackend | undefined;
  let release: (() => Promise<void>) | undefined;
  let unwatch: (() => void) | undefined;

  function leave(): void {
    isWanted = false;
    unwatch?.();
    // A join that is still under way leaves when it is answered.
    void release?.().then(() => made?.close?.());
    release = undefined;
  }

  function fail({ reason, detail }: { reason: string; detail?: string }): void {
    if (isWanted) report({ status: "failed", refusal: detail === undefined ? { reason } : { reason, detail } });
    leave();
  }

  async function join(): Promise<void> {
    const backend = typeof source === "function" ? source() : source;
    if (backend !== source) made = backend;
    const { outcome, ...held } = await holdServer(backend.transport, target.request);
    release = held.release;
    if (!outcome.ok) return fail(outcome);
    if (!isWanted) return leave();
    target.request = wayBack(target.request, outcome);
    const joined = joinedSession(backend, outcome);
    report(joined);
    unwatch = backend.transport.watchMembership?.(outcome.serverId, (state) => {
      if (state.status === "ended") fail(state.refusal);
      else report({ ...joined, status: state.status });
    });
    if (!isWanted) leave();
  }

  // StrictMode runs an effect, undoes it and runs it again in one go. Waiting a moment lets only the last one join.
  queueMicrotask(() => {
    if (!isWanted) return;
    join().catch((error) => {
      release ??= async () => {};
      fail(refusalOfError(error));
    });
  });

  const page = globalThis.window;
  const onHide = (): void => fail({ reason: "left" });
  const onShow = (event: PageTransitionEvent): void => void (event.persisted && retry());
  page?.addEventListener("pagehide", onHide);
  page?.addEventListener("pageshow", onShow);
  return () => {
    page?.removeEventListener("pagehide", onHide);
    page?.removeEventListener("pageshow", onShow);
    leave();
  };
}

/** Asking as at first would make another room, or be matched to one. A private room needs its code each time. */
function wayBack({ attributes: _made, ...request }: JoinRequest, { serverId, room }: JoinServerResult): JoinRequest {
  return { ...request, serverId, ...(room?.joinCode !== undefined && { code: room.joinCode }) };
}

function joinedSession<TBackend extends SessionBackend>(
  backend: TBackend,
  { serverId, isNew, room }: JoinServerResult,
): JoinedSession<TBackend> {
  return {
    status: "joined",
    backend,
    serverId,
    isNew,
    room,
    chat: backend.chatSyncFor?.(serverId),
    run: (command, input) => backend.transport.runCommand({ serverId, command, input }),
  };
}
