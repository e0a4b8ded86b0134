import { describe, expect, test } from "bun:test";
import { createSquare, KINDS } from "../testing/createSquare.fixture.js";

const names = (seen) => seen.now.map(({ userId }) => userId);

describe.each(KINDS)("voice in a %s world", (kind) => {
  function start(options) {
    const square = createSquare(kind, options);
    async function enter(userId, channelId, join) {
      const client = await square.join(userId, join);
      const ask = (method, ...args) =>
        square.wait(client.voiceSync[method]("square", ...args)).catch(({ cause }) => cause.reason);
      const members = square.watch(client.voiceSync.subscribe, "square", "party");
      const signals = square.watch(client.voiceSync.subscribeSignals, "square", "party");
      const refusal = channelId && (await ask("join", channelId));
      await square.advance(100);
      return {
        ...client,
        ask,
        members,
        signals,
        refusal,
        session: members.now.find((member) => member.userId === userId)?.sessionId,
      };
    }
    return { square, enter };
  }

  test("a channel lists its members as they join, publish, reconnect and leave", async () => {
    const { square, enter } = start();
    const [ann, bob] = [await enter("ann", "party"), await enter("bob", "party")];
    await ann.ask("publish", "party", "mic");
    ann.wire.cut();
    await square.advance(50);
    expect(names(bob.members)).toEqual(["bob"]);
    await square.advance(1000);
    expect(bob.members.now[1]).toEqual({
      userId: "ann",
      streamId: "mic",
      sessionId: expect.not.stringContaining(ann.session),
    });
    await ann.ask("leave", "party");
    ann.wire.cut();
    await square.advance(1000);
    expect(names(bob.members)).toEqual(["bob"]);
  });

  test("signals pass only between members of one channel, once and in order", async () => {
    const { square, enter } = start();
    const [ann, bob, cy] = [await enter("ann", "party"), await enter("bob", "party"), await enter("cy", "other")];
    const double = await enter("bob", undefined, { role: "spectator" });
    for (const n of [1, 2]) await ann.ask("signal", "party", bob.session, { n });
    expect(await cy.ask("signal", "party", bob.session, 3)).toBe("not-in-channel");
    expect(await cy.ask("signal", "other", bob.session, 4)).toBe("peer-not-in-channel");
    expect(await double.ask("signal", "party", ann.session, 5)).toBe("spectator");
    expect(await ann.ask("signal", "party", bob.session, "x".repeat(20_000))).toBe("signal-too-large");
    await square.advance(100);
    expect(bob.signals.all).toEqual([1, 2].map((n) => ({ from: ann.session, signal: { n } })));
    const late = square.watch(bob.voiceSync.subscribeSignals, "square", "party");
    expect([ann.signals.all, cy.signals.all, double.signals.all, late.all]).toEqual([[], [], [], []]);
  });

  test("one who floods a member that is not reading holds up nobody else", async () => {
    const { square, enter } = start();
    const [ann, bob, cy] = [await enter("ann", "party"), await enter("bob", "party"), await enter("cy", "party")];
    bob.wire.backlog = 1e7;
    const outcomes = [];
    for (let n = 0; n < 5; n++) outcomes.push(await ann.ask("signal", "party", bob.session, "x".repeat(16_000)));
    expect(outcomes).toEqual([...Array(4), "too-many-pending"]);
    await cy.ask("signal", "party", bob.session, "hello");
    await ann.ask("leave", "party");
    bob.wire.backlog = 0;
    await square.advance(100);
    expect(bob.signals.all).toEqual([{ from: cy.session, signal: "hello" }]);
  });

  test("channels are bounded, and closed to spectators", async () => {
    const { enter } = start();
    const ann = await enter("ann", "party");
    for (let n = 1; n < 16; n++) await enter(`guest${n}`, "party");
    expect((await enter("late", "party")).refusal).toBe("channel-full");
    expect((await enter("eve", "other", { role: "spectator" })).refusal).toBe("spectator");
    const outcomes = [];
    for (const id of ["", "a", "b", "c", "d"]) outcomes.push(await ann.ask("join", id));
    expect(outcomes).toEqual(["invalid-channel", ...Array(3), "too-many-channels"]);
  });
});
