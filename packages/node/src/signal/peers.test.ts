import { expect, test } from "bun:test";
import { createSimulatedLink } from "@jgengine/core/testing";
import { connectWorld } from "@jgengine/ws";
import { atEnd } from "../testing/atEnd.fixture.js";
import { bank, poster } from "../testing/bank.fixture.js";
import { peerNetwork, serveSignals } from "../testing/peers.fixture.js";
import { bankServer, serve } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";

async function join(pipe, options) {
  const joined = await connectWorld({ pipe, game: bank, reconnectDelayMs: 5, maxReconnectDelayMs: 50, ...options });
  if (joined.ok) atEnd(joined.world.close);
  return joined;
}

async function hostBank(options) {
  const network = await peerNetwork();
  const { host } = bankServer();
  const { peerHost } = await network.open({ host, ...options });
  const guest = (options) => join(network.pipeTo({ code: peerHost.code }), options);
  return { ...network, host, peerHost, guest };
}

test("a code works however it is typed, and only for its own game; no server is asked by default", async () => {
  const { peerHost, pipeTo, rtc } = await hostBank();
  const { code } = peerHost;
  expect(code).toMatch(/^[0-9A-Z]{4}-[0-9A-Z]{4}$/);
  const typed = ` ${code.toLowerCase().replace("-", " ").replaceAll("0", "o").replaceAll("1", "l")}\n`;
  expect((await join(pipeTo({ code: typed }))).ok).toBe(true);
  for (const wrong of [{ code: "nonsense" }, { code: "" }, { code, gameId: "other" }, { room: code }]) {
    expect(await join(pipeTo(wrong))).toMatchObject({ reason: "no-such-room" });
  }
  expect(rtc.connections.flatMap(({ config }) => config.iceServers)).toEqual([]);
  const iceServers = [{ urls: "stun:127.0.0.1" }];
  await join(pipeTo({ code, iceServers }));
  expect(rtc.connections.at(-2).config).toEqual({ iceServers });
});

test("a guest cannot pass as the host or as another guest, and its own token brings it back", async () => {
  const { peerHost, guest } = await hostBank();
  const { world: own } = await join(peerHost.pipe, { userId: "ann" });
  const { world: first } = await guest();
  const asHost = await guest({ userId: "ann" });
  const asFirst = await guest({ userId: first.userId, token: first.userId });
  expect(new Set([own, first, asHost.world, asFirst.world].map(({ userId }) => userId)).size).toBe(4);
  expect([own.userId, own.status, first.status]).toEqual(["ann", "connected", "connected"]);
  expect((await guest({ token: first.token })).world.userId).toBe(first.userId);
});

test("guests are told when the host goes, through a simulated link too, and do not follow its name to another", async () => {
  const { peerHost, guest, pipeTo, open, host } = await hostBank({ room: "Friday night" });
  expect(await open({ host, room: "friday-night" })).toMatchObject({ reason: "room-taken" });
  const { world: byCode } = await guest();
  const { world: linked } = await join(createSimulatedLink({ rttMs: 2 }).wrap(pipeTo({ code: peerHost.code })));
  const { world: byName } = await join(pipeTo({ room: "FRIDAY NIGHT" }), {
    reconnectDelayMs: 400,
    maxReconnectDelayMs: 400,
  });
  peerHost.close();
  await until(() => byCode.closedBy);
  expect((await open({ host, room: "Friday night" })).ok).toBe(true);
  await until(() => byName.closedBy && linked.closedBy);
  expect([byCode, byName, linked].map((world) => world.closedBy.reason)).toEqual(Array(3).fill("host-left"));
});

test("play goes on without the signalling endpoint, and the code works again once that is back", async () => {
  const listed = [];
  const { signals, guest } = await hostBank({ onListed: (isListed) => listed.push(isListed) });
  const { world } = await guest();
  const port = signals.port();
  await until(() => signals.connectionCount() === 1);
  await signals.close();
  expect(await world.run("paint", "still here")).toEqual({ ok: true });
  expect(await guest()).toMatchObject({ reason: "unreachable", detail: expect.stringContaining("signalling") });
  await serveSignals({ port });
  await until(() => listed.length === 2);
  expect(listed).toEqual([false, true]);
  expect(poster.read((await guest()).world.ctx, "wall")).toBe("still here");
});

test("a guest who does not read is skipped, and catches up", async () => {
  const { peerHost, guest, rtc } = await hostBank();
  const { world: own } = await join(peerHost.pipe, { userId: "ann" });
  const { world } = await guest();
  const { channel } = rtc.connections.at(-1);
  channel.isPaused = true;
  for (let n = 0; n < 20; n++) await own.run("paint", `${n}`.padEnd(400_000, "."));
  await own.run("paint", "the-end");
  channel.isPaused = false;
  channel.deliver();
  await until(() => poster.read(world.ctx, "wall") === "the-end");
  // The host's own player was sent 8 MB.
  expect(world.stats.frameBytes).toBeLessThan(2_000_000);
});

test("each obstacle has its own reason", async () => {
  const { guest, rtc, pipeTo, open, host } = await hostBank({ maxGuests: 1 });
  rtc.isBlocked = true;
  expect(await guest()).toMatchObject({ reason: "unreachable", detail: expect.stringContaining("iceServers") });
  rtc.isBlocked = false;
  expect((await guest()).ok).toBe(true);
  expect(await guest()).toMatchObject({ reason: "full" });
  expect(await join(pipeTo({ code: "a", peerConnectionFactory: undefined }))).toMatchObject({ reason: "no-webrtc" });
  expect(await open({ host, peerConnectionFactory: undefined })).toMatchObject({ reason: "no-webrtc" });
  const signalUrl = `ws://127.0.0.1:${(await serve()).port()}`;
  expect((await open({ host, signalUrl })).detail).toEndWith("is not a signalling endpoint.");
  await expect(open({ host, authenticate: () => "ann" })).rejects.toThrow('no option "authenticate"');
  expect(() => pipeTo({ code: "a", signalUrl: "/signal" })).toThrow("signalUrl must be like");
  expect(() => pipeTo({})).toThrow("either code or room");
});
