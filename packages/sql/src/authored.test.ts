import { expect } from "bun:test";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { defineScene } from "@jgengine/core/scene";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { ensureSchema, sqlWorldStore } from "./index.js";

postgresTest("changes to a scene's objects last through its edits, restarts and a rollback", async ({ pool }) => {
  await ensureSchema(pool);
  /** Plays a release whose objects stand at `x`, or that has no scene, and gives where each then is. */
  async function release(ids, x, play = () => {}) {
    const objects = ids?.map((id) => ({ id, catalogId: "chest", position: [x, 0, 0], meta: { loot: 3 } }));
    const definition = { name: "keep", scene: objects && defineScene({ version: 1, objects }) };
    const session = await createHostedWorldSessionAsync({ definition, store: sqlWorldStore(pool, "world") });
    const { object } = session.runner().context().scene;
    play(object);
    const seen = object.list().map(({ instanceId, position, state }) => `${instanceId} ${position[0]} ${state?.loot}`);
    await session.close();
    return seen;
  }
  const ids = ["felled", "kept", "looted", "pushed"];
  await release(ids, 1, (object) => {
    object.remove("felled");
    object.patchState("looted", { loot: 0 });
    object.move("pushed", 500, 0, 0);
  });
  expect(await release(["felled", "looted", "new"], 2)).toEqual(["looted 2 0", "new 2 3", "pushed 500 3"]);
  expect(await release(null, 0, (object) => object.place("hut", 7, 0, 0, { instanceId: "z" }))).toEqual([
    "z 7 undefined",
  ]);
  expect(await release(ids, 1)).toEqual(["kept 1 3", "looted 1 0", "pushed 500 3", "z 7 undefined"]);
});
