// What a seat listens to. Each gives a way to stop, and does nothing where there is no such thing.

import type { ConvexReactClient } from "convex/react";
import type { ConvexGameClient } from "./convexGameClient.js";

export function onPageHide(listener: () => void): () => void {
  const page = globalThis.window;
  page?.addEventListener?.("pagehide", listener);
  return () => page?.removeEventListener?.("pagehide", listener);
}

/** Tells when a connection that was up goes down, and when it is back. */
export function onConnection(
  client: ConvexGameClient & Partial<Pick<ConvexReactClient, "subscribeToConnectionState">>,
  onChange: (isUp: boolean) => void,
): () => void {
  let isUp = true;
  const stop = client.subscribeToConnectionState?.(({ isWebSocketConnected }) => {
    if (isWebSocketConnected === isUp) return;
    isUp = isWebSocketConnected;
    onChange(isUp);
  });
  return stop ?? (() => {});
}

/** Skips its turn while the last call waits, so that none pile up offline. It keeps no process alive. */
export function repeat(intervalMs: number, call: () => Promise<unknown>): () => void {
  let isWaiting = false;
  const timer = setInterval(async () => {
    if (isWaiting) return;
    isWaiting = true;
    await call().catch(console.error);
    isWaiting = false;
  }, intervalMs);
  (timer as { unref?(): void }).unref?.();
  return () => clearInterval(timer);
}
