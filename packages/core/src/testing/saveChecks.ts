import { defineGame } from "../game/defineGame.js";
import { startRunner } from "../host/hostedGameRunner.js";
import { SaveQueue } from "../persist/saveQueue.js";
import { captureSave } from "../sim/captureState.js";
import { isRefused } from "./expectations.js";
import { Skip } from "./runChecks.js";
import { awkwardRows, entityAt, MANY, recordOf, storeRow } from "./sampleWorlds.js";
import { expectLoads, expectRecord, type StoreCheck } from "./storeTrial.js";

const withGold = (revision: number, gold: unknown): ReturnType<typeof recordOf> =>
  recordOf(revision, [storeRow("gold", gold)]);

/** What every store must do. */
export const SAVE_CHECKS: Record<string, StoreCheck> = {
  async "a world that was never saved loads as null, each time"(trial) {
    const store = await trial.open();
    await store.close?.();
    await expectLoads(store, null);
  },

  async "a save keeps any text and any plain value"(trial) {
    const store = await trial.open(recordOf(1, awkwardRows()));
    await trial.expectStored(store, recordOf(1, awkwardRows()));
  },

  async "a save replaces the whole world, even with an empty one"(trial) {
    const store = await trial.open(recordOf(1, [entityAt("crate", 0), storeRow("gold", 1)]));
    await store.save(recordOf(2, []));
    await trial.expectStored(store, recordOf(2, []));
  },

  async "a save may repeat the stored revision, which may be any safe integer"(trial) {
    const store = await trial.open(withGold(Number.MAX_SAFE_INTEGER, 1));
    await store.save(withGold(Number.MAX_SAFE_INTEGER, 2));
    await trial.expectStored(store, withGold(Number.MAX_SAFE_INTEGER, 2));
  },

  async "a save takes 70,000 rows"(trial) {
    const record = recordOf(
      1,
      Array.from({ length: MANY }, (_, i) => storeRow(`key ${i}`, i)),
    );
    await trial.expectStored(await trial.open(record), record);
  },

  async "a save that fails leaves the last one, and the next succeeds"(trial) {
    const store = await trial.open(withGold(1, 1));
    if (!(await isRefused(() => store.save(withGold(2, 2n))))) throw new Skip("Even a bigint did not make save fail.");
    expectRecord("load()", await store.load(), withGold(1, 1));
    await store.save(withGold(3, 3));
    await trial.expectStored(store, withGold(3, 3));
  },

  async "a write is stored when it resolves, not later or at close"(trial) {
    trial.needSecondStore();
    const [store, reader] = [await trial.open(withGold(1, 1)), await trial.create()];
    if (store.commit) await store.commit({ baseRevision: 1, revision: 2, rows: [storeRow("gold", 2)] });
    else await store.save(withGold(2, 2));
    const found = await (async () => reader.load())().catch(() => {
      throw new Skip("A second store cannot load a world while the first has it open.");
    });
    expectRecord("In a second store, load()", found, withGold(2, 2));
  },

  async "worlds share nothing"(trial) {
    const store = await trial.open(withGold(1, 1));
    await trial.open(recordOf(2, [storeRow("gold", 2), storeRow("silver", 2)]), "-other");
    await trial.expectStored(store, withGold(1, 1));
  },

  async "a running world comes back as it was last saved"(trial) {
    const store = await trial.open();
    const { runner, simulation } = startRunner({
      definition: defineGame({ name: "conformance" }),
      seed: "conformance",
    });
    const { scene, game, rng } = runner.context();
    const saves = new SaveQueue(simulation.state, store, runner.revision, null);
    for (let round = 0; round < 20; round++) {
      runner.join(`player ${round % 3}`);
      game.economy.grant(`player ${round % 3}`, "gold", round);
      scene.entity.spawn("hare", { id: `hare ${round}` });
      scene.object.place("rock", 500 * rng(), 0, 0, { instanceId: `rock ${round}` });
      for (const id of scene.entity.ids()) scene.entity.setPose(id, { position: [500 * rng(), 0, 500 * rng()] });
      if (round % 3 === 2) scene.entity.despawn(`hare ${round - 2}`);
      if (round % 4 === 3) scene.object.remove(`rock ${round - 1}`);
      runner.tick(0.05);
      await saves.flush();
    }
    await trial.expectStored(store, { revision: runner.revision(), snapshot: captureSave(simulation.state) });
  },
};
