import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { MAX_DELAY_MS } from "../../base/scheduler.js";

/** `up` is from the client to the host. */
export type LinkDirection = "up" | "down";

/** The state of a simulated network. Whatever it is, a connection delivers in order and loses nothing until it ends. */
export interface LinkConditions {
  /** The round trip, half of which is spent each way. Defaults to 0. */
  readonly rttMs: number;
  /** Each way takes up to half of this more or less, so a round trip takes `rttMs` ± `jitterMs`. Defaults to 0. */
  readonly jitterMs: number;
  /** Holds traffic back, openings and closings included, and tells neither end. */
  readonly stalled: LinkDirection | "both" | false;
  /** Cuts its connections, and refuses new ones. */
  readonly offline: boolean;
  /** With false, nothing reaches the client, and a test world's host sees the unread bytes pile up. */
  readonly reading: boolean;
  /** Added to the unread bytes that a test world's host sees. Over 1 MiB, the client counts as behind. */
  readonly backlogBytes: number;
}

/** The conditions that are faults, each turned off. */
export const NO_FAULTS = { stalled: false, offline: false, reading: true, backlogBytes: 0 } as const;
/** A network that takes no time and never fails. */
export const PERFECT_LINK: LinkConditions = { rttMs: 0, jitterMs: 0, ...NO_FAULTS };

/** Checks some changes, and gives the conditions that they lead to. */
export function changeConditions(current: LinkConditions, changes: Partial<LinkConditions>): LinkConditions {
  checkOptions("A link", changes, Object.keys(PERFECT_LINK));
  return {
    rttMs: checkNumber("rttMs", changes.rttMs ?? current.rttMs, 0, MAX_DELAY_MS),
    jitterMs: checkNumber("jitterMs", changes.jitterMs ?? current.jitterMs, 0, MAX_DELAY_MS),
    stalled: checkChoice("stalled", changes.stalled ?? current.stalled, ["up", "down", "both", false]),
    offline: checkChoice("offline", changes.offline ?? current.offline, [true, false]),
    reading: checkChoice("reading", changes.reading ?? current.reading, [true, false]),
    backlogBytes: checkNumber("backlogBytes", changes.backlogBytes ?? current.backlogBytes, 0),
  };
}
