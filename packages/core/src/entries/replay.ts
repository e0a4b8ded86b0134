export { type RecordingOptions, recordWorld, type WorldRecording } from "../replay/recordWorld.js";
export { type ReplayOptions, type ReplayResult, replayRecording } from "../replay/replayRecording.js";
