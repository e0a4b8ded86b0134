import { describe, expect, test } from "bun:test";
import { createSquare, KINDS } from "../testing/createSquare.fixture.js";

const xs = (seen) => Object.fromEntries(seen.now.map(({ userId, position }) => [userId, position.x]));
const count = (messages, match) => messages.filter(match).length;

describe.each(KINDS)("presence in a %s world", (kind) => {
  function start(options) {
    const square = createSquare(kind, options);
    async function enter(userId, x, join) {
      const client = await square.join(userId, join);
      const stand = (x, more) => client.presenceSync.syncPose("square", { x, y: 0, z: 0, rotationY: 0, ...more });
      if (x !== undefined) stand(x);
      const seen = square.watch(client.presenceSync.subscribe, "square");
      await square.advance(200);
      return { ...client, stand, seen };
    }
    return { square, enter };
  }

  test("players see their neighbours come and go, and hear nothing of those further off", async () => {
    const { square, enter } = start({ host: { poseRules: { maxSpeed: 1e4 } } });
    const [ann, bob, cy] = [await enter("ann", 0), await enter("bob", 127), await enter("cy", 500)];
    expect([xs(ann.seen), xs(cy.seen)]).toEqual([{ ann: 0, bob: 127 }, { cy: 500 }]);
    bob.stand(128);
    await square.advance(200);
    expect([xs(ann.seen), xs(bob.seen)]).toEqual([{ ann: 0 }, { bob: 128 }]);
    expect(cy.seen.all).toHaveLength(1);
    bob.stand(450);
    await square.advance(200);
    expect([xs(bob.seen), xs(cy.seen)]).toEqual([
      { bob: 450, cy: 500 },
      { bob: 450, cy: 500 },
    ]);
    await square.wait(bob.leave());
    await square.advance(200);
    expect([xs(bob.seen), xs(cy.seen)]).toEqual([{}, { cy: 500 }]);
  });

  test("a walk is sent ten times a second and to its very end, and only the walker's row travels", async () => {
    const { square, enter } = start();
    const [ann, bob] = [await enter("ann", 0), await enter("bob", 5)];
    ann.wire.sent.length = bob.wire.received.length = 0;
    for (let frame = 1; frame <= 95; frame++) await square.advance(10).then(() => ann.stand(frame / 10));
    await square.advance(200);
    expect(xs(bob.seen)).toEqual({ ann: 9.5, bob: 5 });
    expect(count(ann.wire.sent, ({ t }) => t === "pose")).toBe(11);
    expect(new Set(bob.wire.received.flatMap(({ data }) => data?.rows ?? []).map(({ userId }) => userId))).toEqual(
      new Set(["ann"]),
    );
  });

  test("a teleport is seen as a run at the top speed, which reconnecting does not shorten", async () => {
    const { square, enter } = start();
    const [ann, bob] = [await enter("ann", 0), await enter("bob", 0)];
    ann.stand(60);
    await square.advance(50);
    expect(xs(bob.seen).ann).toBeCloseTo(12);
    ann.wire.cut();
    await square.advance(1000);
    expect(xs(bob.seen).ann).toBeWithin(20, 25);
    await square.advance(3300);
    expect(xs(bob.seen).ann).toBe(60);
  });

  test("appearance stays until it is replaced, and comes back after a crash", async () => {
    const { square, enter } = start();
    const [ann, bob] = [await enter("ann", 0), await enter("bob")];
    ann.stand(0, { appearance: { hat: "<red>" } });
    ann.stand(1, { rotationPitch: 0.5 });
    await square.advance(200);
    const row = { userId: "ann", position: { x: 1, y: 0, z: 0 }, rotationPitch: 0.5, appearance: { hat: "<red>" } };
    expect(bob.seen.now).toMatchObject([row]);
    ann.wire.offline = true;
    square.crash();
    await square.advance(1000);
    expect(bob.seen.now).toEqual([]);
    ann.wire.offline = false;
    await square.advance(3000);
    expect(bob.seen.now).toMatchObject([row]);
  });

  test("a spectator's pose moves its view and shows to nobody", async () => {
    const { square, enter } = start();
    const [ann, eve] = [await enter("ann", 900), await enter("eve", undefined, { role: "spectator" })];
    expect(eve.seen.now).toEqual([]);
    eve.stand(900);
    await square.advance(200);
    expect([xs(eve.seen), xs(ann.seen)]).toEqual([{ ann: 900 }, { ann: 900 }]);
  });

  test("a malformed pose throws at its sender, and one that is sent all the same ends only that connection", async () => {
    const { square, enter } = start();
    const [ann, bob] = [await enter("ann", 0), await enter("bob", 0)];
    expect(() => ann.stand(NaN)).toThrow("x, y and z");
    const pose = { x: 1, y: 0, z: 0, rotationY: 0, appearance: { hat: "x".repeat(999) } };
    ann.wire.connections[0].send(JSON.stringify({ v: 1, t: "pose", serverId: "square", pose }));
    await square.advance(1000);
    expect(ann.wire.received).toContainEqual(expect.objectContaining({ reason: "malformed-message" }));
    expect([xs(bob.seen), bob.wire.connections.length]).toEqual([{ ann: 0, bob: 0 }, 1]);
  });
});
