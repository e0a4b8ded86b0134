import assert from "node:assert";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { memorySaveBackend } from "@jgengine/core/game/saveStore";
import {
  asyncMemoryWorldStore,
  createHostedWorldSession,
  memoryWorldStore,
} from "@jgengine/core/runtime/hostedWorldSession";
import { importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { recordWorld, replayRecording } from "@jgengine/core/runtime/replay";
import { createSettingsStore } from "@jgengine/core/settings";
import { writeSaveText } from "../../../packages/core/dist/persist/saveText.js";
import type { Dice } from "../../simulate/dice.js";
import { mutateJson, mutateJsonText, mutateText } from "../mutate.js";
import { type Target, verdictOf } from "../target.js";
import { fair, openFair, savedFair, visit } from "./fair.js";

const onError = (): void => {};

/** A recording. It is refused by a returned value, never by throwing. */
export const recordings: Target = () => {
  const lines: string[] = [];
  const session = openFair();
  const { stop } = recordWorld(session, { write: (line) => void lines.push(line), hashEveryTicks: 2 });
  visit(session);
  session.runner().context().game.store.set("direct", 1);
  session.tick(0.05);
  stop();
  return async (dice, show) => {
    const at = dice.chance(0.3) ? 1 : dice.between(0, lines.length - 1);
    const recording = lines.with(at, `${show(mutateJsonText(dice, lines[at]))}\n`);
    const result = await replayRecording({ game: fair, recording, onError }).catch((error) =>
      assert.fail(`The replay let out ${error.stack}`),
    );
    return verdictOf(result);
  };
};

/** An exported world, with a right checksum or as `edited`, and then the world that it holds. */
export const worldExports: Target = () => {
  const data = { kind: "jgengine-world", revision: 3, snapshot: savedFair() };
  return async (dice, show) => {
    const store = asyncMemoryWorldStore();
    const edited = dice.chance(0.5);
    const text = edited ? mutateJsonText(dice, writeSaveText(data, 1)) : mutateSave(dice, data);
    await importWorld(store, show(text), { edited });
    const loaded = memoryWorldStore((await store.load()) ?? undefined);
    createHostedWorldSession({ definition: fair, store: loaded, onError }).tick(0.05);
    return "decoded" as const;
  };
};

/** A solo save. The game starts whatever it holds, and a refused one is left as it is. */
export const soloSaves: Target = async () => {
  const data = savedFair();
  const key = 'jgengine:["fair","default"]';
  return async (dice, show) => {
    const backend = memorySaveBackend();
    const text = show(mutateSave(dice, data));
    await backend.write(key, text);
    const world = createSoloWorld({ game: defineGame({ ...fair, persist: { backend } }), userId: "ann", onError });
    await world.ctx.game.save?.slots();
    const isRefused = Boolean(world.ctx.game.save?.failure());
    world.advance(0.1);
    await world.close();
    assert(!isRefused || (await backend.read(key)) === text, "A refused save was replaced.");
    return isRefused ? "refused" : "decoded";
  };
};

/** A player's stored settings, of which what is valid is kept. */
export const settings: Target = () => {
  const valid = { volumes: { music: 0.5 }, bindings: { jump: ["KeyJ"] }, graphics: "low", lookSensitivity: 2 };
  return (dice, show) => {
    const text = show(mutateJsonText(dice, JSON.stringify(valid)));
    const storage = { getItem: () => text, setItem() {}, removeItem() {} };
    return createSettingsStore({ storage }).get().graphics === "low" ? "decoded" : "refused";
  };
};

/** Mostly damages the data and puts the checksum right. */
function mutateSave(dice: Dice, data: unknown): string {
  const json = mutateJson(dice, data);
  const isWritable = !json.includes("[".repeat(100)) && !json.includes("1e400");
  return isWritable && dice.chance(0.9) ? writeSaveText(JSON.parse(json), 1) : mutateText(dice, writeSaveText(data, 1));
}
