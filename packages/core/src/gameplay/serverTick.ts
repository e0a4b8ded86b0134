import { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { getOwn, setOwn } from "../codec/plainValue.js";

/** Work that is due every `intervalMs`. */
export interface TickSystemDefinition<TId extends string = string> {
  readonly id: TId;
  readonly intervalMs: number;
}

/** By system id, the time up to which its runs have been counted. */
export type TickAnchors = Readonly<Record<string, number>>;

/** What one heartbeat owes. Store `anchors` in the same write as the work, and pass them to the next plan. */
export interface ServerTickPlan<TId extends string = string> {
  /** In the order of the systems. Do each one's work `runs` times. */
  readonly due: readonly { readonly id: TId; readonly runs: number }[];
  readonly anchors: TickAnchors;
}

/** Time that is owed, and the anchor to store in the same write as what it earned. */
export interface Accrual {
  readonly elapsedMs: number;
  readonly anchorMs: number;
}

/**
 * The time since `anchorMs`, for income that builds up while nobody plays. Time beyond `capMs` is forfeited. With
 * `stepMs` only whole steps are given, and the rest is kept for the next call, so that calling often loses nothing.
 * A clock that went back gives none and keeps the anchor, so that no time is paid twice.
 * @capability Pay for the time that a player was away
 */
export function accrueSince(
  anchorMs: number,
  nowMs: number,
  options: { capMs?: number; stepMs?: number } = {},
): Accrual {
  checkOptions("accrueSince", options, ["capMs", "stepMs"]);
  const { capMs, stepMs } = options;
  const passedMs = Math.max(0, checkNumber("nowMs", nowMs) - checkNumber("anchorMs", anchorMs));
  const limitMs = capMs === undefined ? passedMs : checkNumber("capMs", capMs, stepMs ?? 0);
  if (stepMs === undefined) return { elapsedMs: Math.min(passedMs, limitMs), anchorMs: Math.max(anchorMs, nowMs) };
  checkNumber("stepMs", stepMs, 1);
  const inWholeSteps = (ms: number): number => Math.floor(ms / stepMs) * stepMs;
  return { elapsedMs: inWholeSteps(Math.min(passedMs, limitMs)), anchorMs: anchorMs + inWholeSteps(passedMs) };
}

/**
 * Shares one heartbeat among systems with different intervals, without drift. A system that has no anchor yet runs
 * once. After a stall each gets at most `maxCatchUp` runs, by default 3, and the rest are dropped, as are the anchors
 * of systems that are no longer listed.
 * @capability Run several periodic jobs from one server tick
 */
export function planServerTick<TId extends string>(
  systems: readonly TickSystemDefinition<TId>[],
  anchors: TickAnchors,
  nowMs: number,
  options: { maxCatchUp?: number } = {},
): ServerTickPlan<TId> {
  checkOptions("planServerTick", options, ["maxCatchUp"]);
  const maxRuns = checkNumber("maxCatchUp", options.maxCatchUp ?? 3, 1);
  const due: { id: TId; runs: number }[] = [];
  const next: Record<string, number> = {};
  for (const { id, intervalMs } of systems) {
    const name = JSON.stringify(checkString("A system's id", id));
    if (Object.hasOwn(next, id)) throw new TypeError(`Two systems have the id ${name}.`);
    const stepMs = checkNumber(`The intervalMs of ${name}`, intervalMs, 1);
    const from = getOwn(anchors, id);
    const { elapsedMs, anchorMs } =
      from === undefined
        ? { elapsedMs: stepMs, anchorMs: checkNumber("nowMs", nowMs) }
        : accrueSince(from, nowMs, { stepMs, capMs: stepMs * maxRuns });
    if (elapsedMs > 0) due.push({ id, runs: Math.round(elapsedMs / stepMs) });
    setOwn(next, id, anchorMs);
  }
  return { due, anchors: next };
}

/** How many runs a plan owes a system: 0 if it is not due. */
export function tickRunCount<TId extends string>(plan: ServerTickPlan<TId>, id: NoInfer<TId>): number {
  return plan.due.find((system) => system.id === id)?.runs ?? 0;
}
