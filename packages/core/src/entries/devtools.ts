export {
  createDevtools,
  type Devtools,
  type DevtoolsSnapshot,
  type Durations,
  type Gauge,
  type NetSample,
  type RenderSample,
} from "../devtools/createDevtools.js";
export { type DevtoolsLogEntry, type DevtoolsLogLevel, type DevtoolsLogs, formatLogMessage } from "../devtools/logs.js";
export { devtools, instrumentLatency, measureProfile, snapshotDevtools, tunable } from "../devtools/pageDevtools.js";
export {
  type DevtoolsFrames,
  type FrameRecordSample,
  type FrameStats,
  LONG_FRAME_MS,
  type LongFrameEvent,
  type PhaseStats,
} from "../devtools/timing/frames.js";
export type { LatencyStats } from "../devtools/timing/history.js";
export type { DevtoolsProfile } from "../devtools/timing/profiler.js";
export type { DevtoolsControl, DevtoolsControls, Tunable, TunableAccessor } from "../devtools/tuning/controls.js";
export {
  type DevtoolsDiscovery,
  type DiscoveredEntry,
  type DiscoverySkip,
  MAX_SCAN_DEPTH,
  MAX_SCAN_TARGETS,
  MAX_TABLE_ENTRIES,
  type ScanFieldMeta,
  type ScanMeta,
} from "../devtools/tuning/discovery.js";
export {
  type DevtoolsOverrides,
  OVERRIDES_FORMAT_VERSION,
  type OverrideApplyDiagnostic,
  type OverrideApplyResult,
  type OverrideStore,
} from "../devtools/tuning/overrides.js";
export type {
  AngleUnit,
  DevtoolsControlKind,
  TunableChoice,
  TunableInterval,
  TunableOptions,
  TunableVec2,
  TunableVec3,
  TunableVec4,
} from "../devtools/tuning/tunableSchema.js";
export { CONTROL_SCHEMA_VERSION } from "../devtools/tuning/tunableSchema.js";
