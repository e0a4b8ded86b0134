import { expect, test } from "bun:test";
import { fromListRow } from "../social/presence/presenceRows.js";
import { api, deploy } from "../testing/market.fixture.js";

const serverId = "market";
const push = (ann) => ann.mutation(api.pushFeedEntry, { serverId, action: "news", entry: 1 });

test.each([
  ["jgGameServers", "state", "null", (ann) => ann.session(), "the row of a server is not an object"],
  ["jgPlayerProfiles", "state", '{"inventories":{}}', (ann) => ann.leave(), "player.economy is missing"],
  ["jgWorldChunks", "state", '{"entities":[1e400],"objects":[]}', (ann) => ann.chunks("a"), "chunk.entities"],
  ["jgMemberRecords", "ledger", '{"operations:c":{"highest":1}}', push, "a member's commands"],
  ["jgFeeds", "entries", "{}", push, "a feed is not a list"],
  ["jgServerCapacity", "attributesJson", '{"tags":5}', (ann) => ann.session(), "attributes.tags"],
])("a document of %s in the wrong shape is called damaged", async (table, field, json, call, cause) => {
  const { as, t } = deploy({ allowedFeedActions: ["news"] });
  const ann = as("ann");
  await ann.join();
  await ann.run("paint", { at: "a", paint: 1 });
  await push(ann);
  await t.run(async ({ db }) => {
    const doc = await db.query(table).first();
    await db.patch(doc._id, { [field]: typeof doc[field] === "string" ? json : { ...doc[field], json } });
  });
  await expect(call(ann)).rejects.toThrow(new RegExp(`is damaged: .*${cause}`));
});

test.each(["{", "null", '{"hat":[]}'])("the stored appearance %s is left out of its pose", (appearance) => {
  expect(fromListRow({ userId: "ann", appearance })).toEqual({ userId: "ann" });
});
