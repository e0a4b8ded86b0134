import { describe, expect, test } from "bun:test";
import { createSquare, KINDS } from "../testing/createSquare.fixture.js";

const bodies = (seen) => seen.now?.map(({ body }) => body);

describe.each(KINDS)("chat in a %s world", (kind) => {
  async function start(chat) {
    const square = createSquare(kind, { host: { chat } });
    const [ann, bob] = [await square.join("ann"), await square.join("bob")];
    const say = (client, body, channelId = "global") => square.wait(client.chatSync.send("square", channelId, body));
    const hear = (client, channelId = "global") => square.watch(client.chatSyncFor("square").subscribe, channelId);
    return { square, ann, bob, say, hear };
  }

  test("a line reaches its channel in its world, as plain text under its sender's name", async () => {
    const { square, ann, bob, say, hear } = await start();
    const cy = await square.join("cy", { serverId: "elsewhere" });
    const [global, trade] = [hear(bob), hear(bob, "trade")];
    const far = square.watch(cy.chatSync.subscribe, "elsewhere", "global");
    expect(await say(ann, " <b>hi</b> ")).toEqual({ ok: true });
    await square.advance(100);
    expect(global.now).toEqual([
      { id: expect.any(String), channelId: "global", fromUserId: "ann", body: "<b>hi</b>", at: expect.any(Number) },
    ]);
    expect([trade.now, far.now]).toEqual([[], []]);
  });

  test("a bad line gets a typed refusal, and the connection goes on", async () => {
    const { ann, say } = await start({ maxBodyLength: 5 });
    const reasons = [];
    for (const body of [" ", "a\u0007", "sixsix", "x".repeat(2e6), "fine"]) reasons.push((await say(ann, body)).reason);
    expect(reasons).toEqual(["empty-message", "invalid-characters", "message-too-long", "message-too-long", undefined]);
    expect((await say(ann, "hi", "")).reason).toBe("invalid-channel");
    expect(ann.wire.connections).toHaveLength(1);
  });

  test("history is bounded, each line is sent once, and it survives a crash", async () => {
    const { square, ann, bob, say, hear } = await start({ historyLimit: 3 });
    const heard = hear(bob, "trade");
    for (const body of "abcde") await say(ann, body, "trade").then(() => square.advance(100));
    expect(bodies(heard)).toEqual(["c", "d", "e"]);
    expect(bodies(hear(bob, "trade"))).toEqual(["c", "d", "e"]);
    expect(bob.wire.received.flatMap(({ data }) => data?.lines ?? [])).toHaveLength(5);
    square.crash();
    const late = hear(await square.join("cy"), "trade");
    await say(ann, "f", "trade");
    await square.advance(1000);
    expect([bodies(heard), bodies(late)]).toEqual([
      ["d", "e", "f"],
      ["d", "e", "f"],
    ]);
  });

  test("the rate limit is the user's, whatever the channel or connection", async () => {
    const { square, ann, bob, say } = await start({ rateLimit: { count: 2, perMs: 5000 } });
    await say(ann, "1");
    await say(ann, "2", "trade");
    ann.wire.cut();
    await square.advance(1000);
    expect([(await say(ann, "3")).reason, (await say(bob, "1")).ok]).toEqual(["rate-limited", true]);
    await square.advance(5000);
    expect((await say(ann, "3")).ok).toBe(true);
  });

  test("members can make only so many channels, even across a crash, and never use up global", async () => {
    const { square, ann, say } = await start({ maxChannels: 2 });
    const made = await square.wait(
      Promise.all(["a", "__proto__", "c"].map((id) => ann.chatSync.send("square", id, "hi"))),
    );
    expect(made.map(({ reason }) => reason)).toEqual([undefined, undefined, "too-many-channels"]);
    square.crash();
    expect([(await say(ann, "hi", "d")).reason, (await say(ann, "hi")).ok]).toEqual(["too-many-channels", true]);
  });

  test("with a list of channels there are no others", async () => {
    const { ann, say } = await start({ channels: ["trade"] });
    expect([(await say(ann, "hi", "trade")).ok, (await say(ann, "hi")).reason]).toEqual([true, "unknown-channel"]);
  });

  test("a spectator reads but does not write, and one who has left does neither", async () => {
    const { square, ann, bob, say, hear } = await start();
    const eve = await square.join("eve", { role: "spectator" });
    const [watched, missed] = [hear(eve), hear(bob)];
    await square.advance(100);
    await square.wait(bob.leave());
    await say(ann, "hi");
    expect([(await say(eve, "boo")).reason, (await say(bob, "boo")).reason]).toEqual(["spectator", "not-a-member"]);
    await square.advance(100);
    expect([bodies(watched), bodies(missed)]).toEqual([["hi"], []]);
  });

  test("a line is posted once if its answer is lost, or the host dies just after storing it", async () => {
    const { square, ann, bob, say, hear } = await start({ rateLimit: { count: 1, perMs: 60_000 } });
    const heard = hear(bob);
    await square.advance(100);
    ann.wire.cutAt(({ t }) => t === "reply");
    expect(await say(ann, "once")).toEqual({ ok: true });
    square.around = async (name, call) => {
      const result = await call();
      if (name === "appendFeed") square.crash();
      return result;
    };
    expect(await say(bob, "only")).toEqual({ ok: true });
    await square.advance(1000);
    expect(bodies(heard)).toEqual(["once", "only"]);
  });

  test("while the records fail the game goes on, and chat comes back with them", async () => {
    const { square, ann, bob, say, hear } = await start();
    let broken = "loadFeed";
    square.around = (name, call) => (name === broken ? Promise.reject(new Error("no disk")) : call());
    const heard = hear(bob);
    expect((await say(ann, "a")).reason).toBe("store-unavailable");
    expect(await square.wait(ann.run("score", 1))).toEqual({ ok: true });
    broken = "appendFeed";
    await square.until(() => heard.now);
    expect((await say(ann, "b")).reason).toBe("outcome-unknown");
    broken = undefined;
    await say(ann, "c");
    await square.advance(100);
    expect(bodies(heard)).toEqual(["c"]);
    expect(square.takeErrors().join()).toContain("no disk");
  });

  test("a write that hangs is answered in time, and those behind it are never made", async () => {
    const { square, ann, bob, hear } = await start();
    const heard = hear(bob);
    const { promise: unstuck, resolve } = Promise.withResolvers();
    square.around = (name, call) => (name === "appendFeed" ? unstuck.then(call) : call());
    const outcomes = await square.wait(
      Promise.all(["a", "b"].map((body) => ann.chatSync.send("square", "global", body))),
    );
    expect(outcomes.map(({ reason }) => reason)).toEqual(["outcome-unknown", "store-unavailable"]);
    resolve();
    await square.advance(100);
    expect(bodies(heard)).toEqual(["a"]);
  });
});
