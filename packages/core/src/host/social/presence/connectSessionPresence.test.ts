import { expect, test } from "bun:test";
import { defineGame } from "../../../game/defineGame.js";
import { connectSessionPresence } from "./connectSessionPresence.js";

test("a membership that ends before the game has started is a refusal, and leaves nothing subscribed", async () => {
  const open = new Set();
  const subscription = (name) => open.add(name) && (() => open.delete(name));
  const backend = {
    transport: {
      joinServer: async () => ({ ok: true, serverId: "hike" }),
      watchMembership(_, onChange) {
        onChange({ status: "ended", refusal: { reason: "displaced" } });
        return subscription("membership");
      },
    },
    presenceSync: { subscribe: () => subscription("presence") },
    feeds: { subscribeRoom: () => subscription("room") },
  };
  const session = { gameId: "hike", userId: "ann", backend, feedActions: [] };
  const joined = await connectSessionPresence({ now: () => 0 }, session, { game: defineGame({ name: "hike" }) });
  expect([joined, [...open]]).toEqual([{ ok: false, reason: "displaced" }, []]);
});
