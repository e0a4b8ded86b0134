import type { TestWorld } from "@jgengine/core/testing";
import type { Crowd, Visit } from "./crowd.js";
import type { Dice } from "./dice.js";

/** What a fault may touch. */
export interface Scene {
  readonly world: TestWorld;
  readonly dice: Dice;
  readonly crowd: Crowd;
  /** The client that it befalls, if it befalls one. */
  readonly visit: Visit;
}

/** Starts a fault. One that lasts gives a function that ends it. */
type Fault = (scene: Scene) => unknown;

const onLink =
  (changes: (dice: Dice) => Parameters<TestWorld["setLink"]>[0]): Fault =>
  ({ visit, dice }) => {
    visit.link.set(changes(dice));
    return visit.link.heal;
  };

const onStore =
  (changes: (dice: Dice) => Parameters<TestWorld["setStore"]>[0]): Fault =>
  ({ world, dice }) => {
    world.setStore(changes(dice));
    return () => world.setStore({ failureRate: 0, falseFailureRate: 0, outage: false });
  };

/** Strikes just as one of the next few control messages is about to arrive, which is when there is most to lose. */
const midMessage =
  (fault: Fault): Fault =>
  (scene) => {
    let left = scene.dice.between(1, 8);
    return scene.visit.link.tap((data) => {
      if (typeof data === "string" && !data.includes('"t":"input"') && --left === 0) fault(scene);
    });
  };

const cut: Fault = ({ visit }) => visit.link.cut();
const crash: Fault = ({ world, dice }) => world.crash(dice.pick([0, 0, 300, 3000]));

/** Every fault. A run uses some of them, so that rare pairs get room to meet. */
export const FAULTS: Readonly<Record<string, Fault>> = {
  cut,
  "cut mid-message": midMessage(cut),
  "half-open"({ visit }) {
    visit.link.halfOpen();
    return visit.link.heal;
  },
  stall: onLink((dice) => ({ stalled: dice.pick(["up", "down", "both"]) })),
  offline: onLink(() => ({ offline: true })),
  "not reading": onLink((dice) => ({ reading: dice.chance(0.5), backlogBytes: dice.pick([0, 100_000, 3_000_000]) })),
  "new latency": ({ visit, dice }) => visit.link.set({ rttMs: dice.between(0, 800), jitterMs: dice.between(0, 200) }),
  "hidden tab"({ visit: { client } }) {
    client?.setHidden(true);
    return () => client?.setHidden(false);
  },
  "failed writes": onStore((dice) => ({ failureRate: dice.pick([0.3, 1]) })),
  "unanswered writes": onStore((dice) => ({ falseFailureRate: dice.pick([0.3, 1]) })),
  outage: onStore((dice) => ({ outage: dice.pick(["rejects", "hangs"]) })),
  "slow store": ({ world, dice }) => world.setStore({ latencyMs: dice.pick([0, 10, 100, 250]) }),
  crash,
  // A host that loses power takes with it the answers that it had not yet got out.
  "power cut": midMessage((scene) => {
    crash(scene);
    for (const { link } of scene.crowd.visits) link.cut();
  }),
  restart({ world, crowd }) {
    const unlessUnsaved = (error: unknown): void => {
      if (!String(error).includes("could not be saved")) throw error;
    };
    crowd.track("a restart", world.restart().catch(unlessUnsaved));
  },
  "host stall": ({ world, dice }) => world.stallHost(dice.pick([100, 1000, 3000, 16_000])),
  "wall clock": ({ world, dice }) => world.jumpWallClock(dice.pick([-3_600_000, 3_600_000])),
};
