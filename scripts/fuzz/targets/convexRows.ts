// These run the real functions under convex-test. A document has no checksum, and can be edited by hand.
import assert from "node:assert";
import { findPoseFault } from "@jgengine/core/internal";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { updatePlayer, updateServer } from "@jgengine/core/runtime/snapshot";
import { updateChunk } from "@jgengine/core/runtime/worldChunks";
import { createGameServerFunctions } from "../../../packages/convex/dist/rooms/createGameServerFunctions.js";
import { createPresenceFunctions } from "../../../packages/convex/dist/social/presence/createPresenceFunctions.js";
import { fromListRow, type PresenceListRow } from "../../../packages/convex/dist/social/presence/presenceRows.js";
import { mutateJsonText, mutateValue } from "../mutate.js";
import { isOwnError } from "../ownErrors.js";
import type { Target } from "../target.js";
import { deploy } from "./convexDeployment.js";

const [gameId, serverId] = ["yard", "yard"];
const ROOM = JSON.stringify({ visibility: "public", label: "a", mode: "a", tags: ["a"] });
/** Its command reads and writes a row of each kind, and relies on no more than their types promise. */
const yard = createGameRuntime({
  gameId,
  save: { auto: "5s", scope: "player+chunks" },
  commands: {
    dig: {
      scope: { players: "actor", chunkKeys: ["0,0"] },
      apply(snapshot, _, actor) {
        const paid = updatePlayer(snapshot, actor, (row) => ({
          ...row,
          unlocks: [...row.unlocks, "a"],
          session: { a: 1 },
        }));
        const noted = updateServer(paid, (row) => ({ ...row, session: { objects: row.objects.length } }));
        return updateChunk(noted, "0,0", (row) => ({ ...row, flags: { entities: row.entities.length } }));
      },
    },
  },
});

/** A world that Ann is in. `errors` is what its functions have reported. */
async function openYard() {
  const errors: unknown[] = [];
  const onError = (error: unknown): void => void errors.push(error);
  const { helpers: _, ...runtime } = createGameServerFunctions({
    runtimes: [yard],
    onError,
    allowedFeedActions: ["news"],
  });
  const deployment = deploy({ runtime, presence: createPresenceFunctions() });
  const ann = deployment.as("ann");
  await ann.mutation("runtime:joinServer", { gameId, serverId, client: "c", packedAttributes: [ROOM] });
  return { edit: deployment.edit, ann, errors };
}

/** Each table of a command world that holds JSON, and the field that does. */
const FIELDS = [
  ["jgGameServers", "state"],
  ["jgPlayerProfiles", "state"],
  ["jgWorldChunks", "state"],
  ["jgMemberRecords", "ledger"],
  ["jgServerCapacity", "attributesJson"],
  ["jgFeeds", "entries"],
];

/** One damaged document of a command world, and then every call that reads it. */
export const convexRows: Target = () => async (dice, show) => {
  const { ann, errors, edit } = await openYard();
  const dig = (opId: string) => ann.mutation("runtime:runCommand", { serverId, command: "dig", opId });
  const push = () => ann.mutation("runtime:pushFeedEntry", { serverId, action: "news", entry: { a: 1 } });
  await dig("c:2");
  await ann.mutation("runtime:runCommand", { serverId, command: "none", opId: "c:4" });
  await push();
  const calls = [
    ...["getServer", "getServerCapacity", "getPlayerProfile"].map(
      (name) => () => ann.query(`runtime:${name}`, { serverId }),
    ),
    () => ann.query("runtime:getChunks", { serverId, chunkKeys: ["0,0"] }),
    () => ann.query("runtime:getFeed", { serverId, action: "news" }),
    () => ann.query("runtime:browseServers", { gameId, filter: { query: "a", tags: ["a"] } }),
    () => dig("c:4"),
    () => dig("c:5"),
    push,
    () => ann.mutation("runtime:leaveServer", { serverId }),
    () => ann.mutation("runtime:joinServer", { gameId, serverId }),
  ];
  const [table, field] = dice.pick(FIELDS);
  await edit(table, field, (json) => show([table, mutateJsonText(dice, json)])[1]);
  for (const call of calls) await call().catch((error: unknown) => errors.push(error));
  for (const error of errors) if (!isOwnError(error)) throw error;
  return errors.length > 0 ? ("refused" as const) : "decoded";
};

const POSE = { x: 1, y: 0, z: 2, rotationY: 0, rotationPitch: 0, appearance: '{"hat":"red","size":2}' };
const SYNC = { serverId, sessionId: "s", label: "Ann", pose: POSE };

/** convex-test checks arguments before our code has them, and trips over some that Convex would refuse. */
function refuseAsConvex(error: Error): never {
  const thrower = /file:.*/.exec(error.stack ?? "")?.[0];
  throw thrower?.includes("/convex-test/") ? new Error("The arguments are refused.") : error;
}

/** What a client sends as its presence, or a damaged stored one. Whatever is taken can be read as a pose. */
export const convexPresence: Target = () => async (dice, show) => {
  const { ann, edit } = await openYard();
  const sync = (args: unknown) => ann.mutation("presence:sync", show(args));
  await dice.pick<() => Promise<unknown>>([
    () => sync(mutateValue(dice, SYNC)).catch(refuseAsConvex),
    () => sync({ ...SYNC, pose: { ...POSE, appearance: mutateJsonText(dice, POSE.appearance) } }),
    () => sync(SYNC).then(() => edit("jgPoses", "appearance", (json) => show(mutateJsonText(dice, json)))),
  ])();
  for (const row of (await ann.query("presence:list", { serverId })) as PresenceListRow[]) {
    const { position, ...rest } = fromListRow(row);
    assert.equal(findPoseFault({ ...position, ...rest }), null);
  }
  return "decoded" as const;
};
