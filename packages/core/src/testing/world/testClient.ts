import type { Scheduler } from "../../base/scheduler.js";
import type { GameCommandMap } from "../../game/defineCommand.js";
import type { ConnectedWorld } from "../../host/client/connectWorld.js";
import type { SimulatedProcess } from "./simulatedProcess.js";
import type { TestClient, TestLink } from "./testWorldTypes.js";

const HIDDEN_TIMER_MS = 60_000;

/** Where a test client runs. */
export interface Tab {
  readonly clock: Scheduler;
  readonly process: SimulatedProcess;
  readonly link: TestLink;
  readonly clientHz: number;
}

/** Gives a world that has just connected its frames, as a browser tab would, and the controls of a test client. */
export function runInTab<TCommands extends GameCommandMap>(
  world: ConnectedWorld<TCommands>,
  { clock, process, link, clientHz }: Tab,
): TestClient<TCommands> {
  const listeners = new Set<(seconds: number) => void>();
  let frameAtMs = clock.now();
  let isHidden = false;
  let cancelTimer: (() => void) | undefined;

  function schedule(): void {
    cancelTimer?.();
    if (isHidden) cancelTimer = clock.after(HIDDEN_TIMER_MS, fireTimers);
    else if (clientHz > 0 && world.status !== "closed") cancelTimer = clock.after(1000 / clientHz, drawFrame);
  }

  function drawFrame(): void {
    const seconds = (clock.now() - frameAtMs) / 1000;
    frameAtMs = clock.now();
    schedule();
    for (const listener of listeners) listener(seconds);
    world.advance(seconds);
  }

  function fireTimers(): void {
    schedule();
    process.resume();
    process.pause();
  }

  world.onStatus((status) => status === "closed" && schedule());
  // This stops the world's own timer.
  if (clientHz > 0) world.advance(0);
  schedule();
  return Object.assign(world, {
    link,
    eachFrame(listener: (seconds: number) => void) {
      if (clientHz === 0) throw new TypeError("With clientHz: 0, a client has no frames.");
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    setHidden(hidden: boolean) {
      if (hidden === isHidden) return;
      isHidden = hidden;
      schedule();
      if (hidden) process.pause();
      else process.resume();
    },
    jumpWallClock: (ms: number) => process.jumpWallClock(ms),
  });
}
