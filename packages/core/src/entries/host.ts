export { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
export { createConsoleReporter, messageOf } from "../base/errors.js";
export { refuse } from "../base/result.js";
export { MAX_DELAY_MS, type Scheduler } from "../base/scheduler.js";
export { isPlainObject } from "../codec/plainValue.js";
export {
  createHost,
  DEFAULT_GRACE_MS,
  DEFAULT_STORE_TIMEOUT_MS,
  type DrainOptions,
  HOST_POLICY_KEYS,
  type Host,
  type HostOptions,
  type HostPolicy,
  type MemberAddress,
} from "../host/createHost.js";
export type { HostedWorld } from "../host/hostedWorld.js";
export type { HostRefusal } from "../host/hostRefusal.js";
export { liveWorld } from "../host/liveWorld.js";
export { createMirroredWorld, type MirroredWorld } from "../host/mirroredWorld.js";
export { OP_LEDGER_LIMIT } from "../host/operationLedger.js";
export { OperationQueue } from "../host/operationQueue.js";
export { type CommandRateLimit, checkRateLimit, RateWindow } from "../host/rateWindow.js";
export type { WorldAddress } from "../host/roomKeeper.js";
export type { CommandRequest, Seat, SeatRequest, SeatView } from "../host/seat.js";
export { readInputFrame } from "../input/inputFrame.js";
export { type FrameSink, MAX_BACKLOG_BYTES } from "../net/watcher.js";
