// Bundled and run by each engine in `engines.test.ts`.
import { worldDigests } from "../world/worldDigest.fixture.js";
import { range } from "./range.fixture.js";
import { replayRecording } from "./replayRecording.js";

globalThis.replayRange = async (recording) => {
  const { ctx: _ctx, ...result } = await replayRecording({ game: range(), recording });
  return { ...result, worlds: [worldDigests("forward"), worldDigests("backward")] };
};
