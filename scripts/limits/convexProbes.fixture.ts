import { hostOnConvex } from "../../packages/convex/src/hosted/hosted.fixture.js";
import { createConvexSaveBackend } from "../../packages/convex/src/saves/createConvexSaveBackend.js";
import { createSaveFunctions } from "../../packages/convex/src/saves/createSaveFunctions.js";
import { createHarness } from "../../packages/convex/src/testing/harness.fixture.js";
import { inTurn, text, times, verdict } from "./probing.fixture.js";

const saving = (entriesOf) => async (count) => {
  const { client } = createHarness({ saves: createSaveFunctions() });
  const saves = createConvexSaveBackend({ client: client("ann") });
  const entries = entriesOf(count);
  return inTurn(entries.length, (at) => saves.write(...entries[at])).then(
    () => true,
    ({ cause }) => verdict(cause),
  );
};

export const CONVEX_PROBES = {
  "A row on Convex, as JSON": saving((bytes) => [["a", text(bytes - 2)]]),
  "A user's cloud saves": saving((count) => times(count).map((key) => [key, ""])),
  "A key of a save or a rate limit": saving((length) => [[text(length), ""]]),
  async "An input frame, as JSON"(length) {
    const [ann] = await hostOnConvex().joined("ann");
    return verdict(await ann.call("sendInput", { frame: "{}".padEnd(length) }));
  },
};
