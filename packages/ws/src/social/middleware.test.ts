import { expect, test } from "bun:test";
import { createSquare, KINDS } from "../testing/createSquare.fixture.js";

test.each(KINDS)("in a %s world, authorize keeps a player out of channels and presence", async (kind) => {
  const authorize = async ({ userId, op, channelId }) => userId === "ann" || op === "join" || channelId === "global";
  const square = createSquare(kind, { router: { authorize } });
  const [ann, bob] = [await square.join("ann"), await square.join("bob")];
  const rows = square.watch(ann.presenceSync.subscribe, "square");
  for (const { presenceSync } of [ann, bob]) presenceSync.syncPose("square", { x: 0, y: 0, z: 0, rotationY: 0 });

  const send = (channelId) => square.wait(bob.chatSync.send("square", channelId, "hi"));
  expect([await send("global"), await send("red")]).toEqual([{ ok: true }, { ok: false, reason: "unauthorized" }]);
  await square.wait(bob.voiceSync.join("square", "global"));
  await expect(square.wait(bob.voiceSync.join("square", "red"))).rejects.toThrow("unauthorized");
  await square.advance(200);
  expect(rows.now).toMatchObject([{ userId: "ann" }]);
});
