import { hostOnConvex } from "../../packages/convex/src/hosted/hosted.fixture.js";
import { createConvexSaveBackend } from "../../packages/convex/src/saves/createConvexSaveBackend.js";
import { createSaveFunctions } from "../../packages/convex/src/saves/createSaveFunctions.js";
import { boardKey } from "../../packages/convex/src/social/leaderboards/scores.js";
import { createPresenceFunctions } from "../../packages/convex/src/social/presence/createPresenceFunctions.js";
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
  async "A command's input on Convex, as JSON"(length) {
    const ann = deploy().as("ann");
    await ann.join();
    return verdict(await ann.run("earn", undefined, { packedInput: ["null".padEnd(length)] }));
  },
  // Only the last room has the label.
  async "Rooms that a filter is tried on"(count) {
    const { as, t } = deploy();
    const room = { gameId: "market", status: "open", isListed: true, isClosed: false, rank: -1, updatedAt: 0 };
    const roomAt = (at) => ({
      ...room,
      serverId: `${at}`,
      attributesJson: at === count - 1 ? '{"label":"last"}' : "{}",
    });
    await t.run(({ db }) => inTurn(count, (at) => db.insert("jgServerCapacity", roomAt(at))));
    const found = await as("ann").query("runtime:browseServers", { gameId: "market", filter: { query: "last" } });
    return found.length === 1 || "not listed";
  },
  async "Ticks that a late world makes up"(count) {
    let seconds = 0;
    const onTick = (_, dt) => {
      seconds += dt;
    };
    const { as, pass, sweep } = deploy({ runtimes: [market({ loop: { onTick } })], tickMs: 2000 });
    await as("ann").join();
    pass(2000 * count);
    await sweep("tickActiveServers");
    return seconds === 2 * count || (seconds === 2 * (count - 1) && "dropped");
  },
  async "A presence's `sessionId` or `label`"(length) {
    const { client, addMember } = createHarness({ presence: createPresenceFunctions() });
    await addMember("s", "ann");
    const sync = (name) =>
      client("ann")
        .mutation("presence:sync", { serverId: "s", pose: { x: 0, y: 0, z: 0, rotationY: 0 }, [name]: text(length) })
        .then(Boolean, ({ data }) => verdict(data));
    const outcomes = [await sync("sessionId"), await sync("label")];
    return outcomes[0] === outcomes[1] && outcomes[0];
  },
  async "Totals of a leaderboard profile"(count) {
    const { as, t } = deploy();
    await as("ann").join();
    const row = { board: boardKey("market", "profile"), userId: "ann", debt: -1 };
    await t.run(({ db }) => inTurn(count, (at) => db.insert("jgLeaderboardRows", { ...row, stat: `${at}` })));
    return (await as("ann").query("leaderboard:getProfile", { gameId: "market" })).length === count || "not listed";
  },
};
