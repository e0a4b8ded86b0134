import { hostOnConvex } from "../../packages/convex/src/hosted/hosted.fixture.js";
import { createConvexSaveBackend } from "../../packages/convex/src/saves/createConvexSaveBackend.js";
import { createSaveFunctions } from "../../packages/convex/src/saves/createSaveFunctions.js";
import { createHarness } from "../../packages/convex/src/testing/harness.fixture.js";
import { deploy, market } from "../../packages/convex/src/testing/market.fixture.js";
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
  // Each is counted as JSON, with its quotes.
  "A user's cloud saves, in all": saving((bytes) =>
    times(5, (at) => [`${at}`, text(Math.floor((bytes + at) / 5) - 2)]),
  ),
  async "A user's command worlds"(count) {
    const { as, pass } = deploy({ runtimes: [market({ save: { auto: "5s", scope: "chunks" } })] });
    const joinLater = (at) =>
      as("ann")
        .join({ serverId: `${at}` })
        .finally(() => pass(60_000));
    return verdict(await inTurn(count, joinLater));
  },
  async "A user's new command worlds a minute"(count) {
    const ann = deploy().as("ann");
    return verdict(await inTurn(count, (at) => ann.join({ serverId: `${at}` })));
  },
  async "Chunks in one query"(count) {
    const ann = deploy().as("ann");
    await ann.join();
    return ann.chunks(...times(count)).then(
      () => true,
      ({ message }) => /at most/.test(message) && "throws",
    );
  },
};
