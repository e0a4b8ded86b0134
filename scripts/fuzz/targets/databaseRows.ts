import { createHash } from "node:crypto";
import { withStatelessWorld } from "@jgengine/core/internal";
import { createHostedWorldSession, memoryWorldStore } from "@jgengine/core/runtime/hostedWorldSession";
import { encodeValue, rowsOfSnapshot } from "@jgengine/core/runtime/hostedWorldStore";
import { resolveGames } from "../../../packages/convex/dist/hosted/hostedGames.js";
import { readPages } from "../../../packages/convex/dist/hosted/pageStore.js";
import { planPages } from "../../../packages/core/dist/host/stateless/worldPages.js";
import { encodeRows } from "../../../packages/sql/dist/encodeRows.js";
import { loadWorld } from "../../../packages/sql/dist/loadWorld.js";
import { decodeRecord, encodeRecord } from "../../../packages/sql/dist/records/encodeRecords.js";
import { mutateBytes, mutateJsonText, mutateValue } from "../mutate.js";
import type { Target } from "../target.js";
import { fair, savedFair } from "./fair.js";

const onError = (): void => {};

/** A world's rows from Postgres, as if their checksum were right, and then the world that they hold. */
export const postgresWorlds: Target = () => {
  const rows = [...rowsOfSnapshot(savedFair())];
  const valid = encodeRows(rows);
  const summary = JSON.stringify({ version: 1, revision: 3, isSound: true });
  return async (dice, show) => {
    const at = dice.between(0, rows.length - 1);
    const { table, key, value } = rows[at];
    const [column, plain] = dice.chance(0.3) ? (["id", [table, key]] as const) : (["data", value] as const);
    const bytes = dice.chance(0.5) ? mutateBytes(dice, encodeValue(plain)) : encodeValue(mutateValue(dice, plain));
    const database = async (): Promise<object[]> => [
      { summary },
      ...valid.with(at, show({ ...valid[at], [column]: bytes })),
    ];
    const [from, world] = [database, { id: "w", label: "the fair" }] as unknown as Parameters<typeof loadWorld>;
    const store = memoryWorldStore((await loadWorld(from, world)) ?? undefined);
    createHostedWorldSession({ definition: fair, store, onError }).tick(0.05);
    return "decoded" as const;
  };
};

/** A record from Postgres, such as a profile. Half are damaged behind a right checksum. */
export const postgresRecords: Target = () => {
  const record = { userId: "ann", revision: 2, playerState: { economy: { gold: 1.5 }, seen: ["é", null, true] } };
  return (dice, show) => {
    const bytes = mutateBytes(dice, encodeValue(record));
    const checksum = createHash("sha256").update(bytes).digest().subarray(0, 4);
    const data = dice.chance(0.5) ? Buffer.concat([checksum, bytes]) : mutateBytes(dice, encodeRecord(record));
    decodeRecord("load a profile", show(data));
    return "decoded";
  };
};

/** A world's pages from Convex, where they have no checksum and can be edited by hand, and then the world. */
export const convexPages: Target = () => {
  const valid = planPages([], rowsOfSnapshot(savedFair())).map(({ page }) => JSON.stringify(page));
  const [{ rules }] = resolveGames({ games: { fair: { definition: fair, seed: 7 } }, onError }).games.values();
  return async (dice, show) => {
    const at = dice.between(0, valid.length - 1);
    const texts = valid.with(at, show(mutateJsonText(dice, valid[at])));
    const docs = texts.map((json) => ({ page: { json, bytes: json.length } }));
    // A value in one piece needs no query.
    const pages = await readPages(...([{}, docs] as unknown as Parameters<typeof readPages>));
    withStatelessWorld(rules, pages, 0, ({ ctx }) => ctx.snapshot());
    return "decoded" as const;
  };
};
