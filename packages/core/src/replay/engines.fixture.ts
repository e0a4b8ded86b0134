// Bundled and run by each engine in `engines.test.ts`.
import { range } from "./range.fixture.js";
import { replayRecording } from "./replayRecording.js";

globalThis.replayRange = async (recording) => {
  const { ctx: _ctx, ...result } = await replayRecording({ game: range(), recording });
  return result;
};
