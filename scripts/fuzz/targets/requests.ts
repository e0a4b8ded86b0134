import assert from "node:assert";
import { createHmac } from "node:crypto";
import { memoryPersistence } from "@jgengine/core/host";
import { createTestWorld } from "@jgengine/core/testing";
import { guestAuth } from "../../../packages/node/dist/guestAuth.js";
import { createReadsHandler } from "../../../packages/ws/dist/reads/createReadsHandler.js";
import { mutateBytes, mutateText } from "../mutate.js";
import { type Target, verdictOf } from "../target.js";
import { fair } from "./fair.js";

const secret = "sixteen-or-more-characters";
const GUEST = "guest-a1";
/** It is signed here, as one that `guestAuth` issues would differ in each run. */
const TOKEN = `${GUEST}.${createHmac("sha256", secret).update(GUEST).digest("base64url")}`;

/** A guest's token. Only the very one that was signed is let in. */
export const guestTokens: Target = () => {
  const authenticate = guestAuth({ secret });
  return async (dice, show) => {
    const damaged = dice.chance(0.5) ? mutateText(dice, TOKEN) : mutateBytes(dice, Buffer.from(TOKEN)).toString();
    const token = show(dice.chance(0.15) ? TOKEN : damaged);
    assert.equal(await authenticate({ userId: GUEST, token }), token === TOKEN ? GUEST : null);
    return verdictOf({ ok: token === TOKEN });
  };
};

const READS = [
  "rooms?gameId=fair&mode=a&status=open&notFull=true&tag=a&tag=b&query=%C3%A9&limit=5",
  "leaderboard?gameId=fair&stat=gold&limit=3",
  "server-leaderboard?gameId=fair&serverId=fair&stat=gold",
  "profile?gameId=fair",
  ...["server", "player"].map((name) => `${name}?gameId=fair&serverId=fair`),
];

/** The address or the credential of a read over HTTP. The answer is JSON, and never blames the server. */
export const readQueries: Target = async () => {
  const world = createTestWorld({ game: fair });
  await world.wait(world.host.join({ gameId: "fair", userId: GUEST }));
  const errors: unknown[] = [];
  const handle = createReadsHandler({
    host: world.host,
    records: memoryPersistence(),
    authenticate: guestAuth({ secret }),
    rateLimit: { count: 1e6, perMs: 1 },
    onError: (error) => void errors.push(error),
  });
  return async (dice, show) => {
    let [path, authorization] = [dice.pick(READS), `Bearer ${TOKEN}`];
    if (dice.chance(0.8)) path = mutateText(dice, path);
    // A header cannot carry the rest.
    else authorization = mutateText(dice, authorization).replace(/[^ -~]/g, "");
    show({ path, authorization });
    const response = await handle(new Request(`http://127.0.0.1/${path}`, { headers: { authorization } }));
    for (const error of errors.splice(0)) assert.fail(`The handler reported ${error}`);
    assert(response.status < 500, `The status is ${response.status}.`);
    assert.equal(JSON.parse(await response.text()).ok, response.ok);
    return verdictOf(response);
  };
};
