import assert from "node:assert";
import { type PipeData, socialOf, type TransportPipeFactory } from "@jgengine/core/host";
import { createTestWorld, type TestClient, type TestWorld } from "@jgengine/core/testing";
import { mutateJson, mutateJsonText } from "../mutate.js";
import type { Target } from "../target.js";
import { fair } from "./fair.js";

const serverId = "fair";
const POSE = { x: 1, y: 0, z: 2, rotationY: 0, appearance: { hat: "red" } };
/** Every kind of message that a client may send, in an order that a host takes. */
const SCRIPT = [
  { t: "hello", userId: "eve" },
  { t: "ping", at: 5 },
  { t: "browse", gameId: "fair", filter: { tags: ["a"] }, limit: 5 },
  { t: "joinByCode", gameId: "fair", code: "ABC-123" },
  { t: "join", gameId: "fair", serverId: "other", attributes: { visibility: "private", label: "a", tags: ["b"] } },
  { t: "join", gameId: "fair", serverId, client: "c", sent: 0, frames: true, heard: { epoch: "e", seq: 1 } },
  ...[{ channel: "server" }, { channel: "presence" }, { channel: "chunk", chunkKey: "0,0" }].map((topic) => ({
    t: "subscribe",
    ...topic,
  })),
  { t: "input", frame: { tick: 2, held: ["jump", "play"], axes: { moveX: 1 }, look: { yaw: 1, pitch: 0 } } },
  { t: "input", frame: { held: [], pointer: { x: 0, y: 0, point: [1, 2, 3] }, seen: { tick: 1, from: [0, 0, 0] } } },
  { t: "runCommand", command: "play", input: { a: [1] }, opId: "c:1", seen: { tick: 0.5, from: [0, 0, 1] } },
  { t: "viewpoint", viewpoint: [1, 2, 3] },
  { t: "chatSend", channelId: "global", body: "hello", messageId: "m" },
  { t: "pushFeed", action: "news", entry: { a: 1 } },
  { t: "leaderboardTop", stat: "gold", scope: "global", limit: 3 },
  { t: "leaderboardProfile" },
  { t: "pose", pose: POSE },
  { t: "voicePublish", channelId: "all", streamId: "s" },
  { t: "voiceSignal", channelId: "all", to: "eve", signal: { sdp: "x" } },
  { t: "voiceLeave", channelId: "all" },
  { t: "unsubscribe", channel: "server" },
  { t: "leave" },
].map((message, at) => JSON.stringify({ v: 1, id: at + 1, ...(at > 5 && { serverId }), ...message }));

/** What a client sends. The host answers or hangs up, reports no error, and goes on for others. */
export const clientMessages: Target = () => async (dice, show) => {
  const world = createTestWorld({ game: fair });
  const at = dice.between(0, SCRIPT.length - 1);
  const closes: string[] = [];
  const pipe = world.createLink().pipe({ onOpen() {}, onMessage() {}, onClose: () => void closes.push("closed") });
  await world.advance(1);
  for (const message of SCRIPT.with(at, show(mutateJsonText(dice, SCRIPT[at])))) {
    // Time passes before the leave, so that the world takes steps with the input.
    if (message === SCRIPT.at(-1)) await world.advance(120);
    pipe.send(message);
  }
  await world.advance(1);
  const joined = await world.wait(world.host.join({ gameId: "fair", userId: "ann" }));
  assert(joined.ok, "The world did not go on for others.");
  for (const { error, source } of world.takeErrors()) assert.fail(`The host reported ${error}, in ${source}.`);
  return closes.length === 0 ? "decoded" : "refused";
};

/** What a host says. The client takes it, or drops the connection. Nothing escapes into the socket's handler or a timer. */
export const hostMessages: Target = async () => {
  const count = (await overhear()).fromHost.filter((data) => typeof data === "string").length;
  return async (dice, show) => {
    let left = dice.between(0, count - 1);
    const { refusal } = await overhear((text) => {
      if (left-- !== 0) return text;
      const { id, serverId, ...message } = JSON.parse(text);
      const eviction = { v: 1, t: "evicted", serverId: "fair", reason: "wrong-host", url: "ws://a", leaseMs: 9 };
      const failure = { v: 1, t: "reply", id, ok: false, reason: "store-unavailable", detail: "a", unapplied: ["a:1"] };
      const valid = dice.chance(0.8) ? { id, serverId, ...message } : dice.pick([eviction, failure]);
      return show(mutateJson(dice, valid));
    }).catch((error) => assert.fail(`The client let out ${error.stack}`));
    return refusal ? "refused" : "decoded";
  };
};

/** Plays for a moment, and gives all that the host sent and whether the client turned from it. `alter` changes text on its way. */
export async function overhear(alter = (text: string) => text): Promise<{ fromHost: PipeData[]; refusal?: string }> {
  const world = createTestWorld({ game: fair, clientHz: 20 });
  const fromHost: PipeData[] = [];
  const link = world.createLink();
  const pipe: TransportPipeFactory = (handlers) => {
    function onMessage(data: PipeData): void {
      fromHost.push(data);
      handlers.onMessage(typeof data === "string" ? alter(data) : data);
    }
    return link.pipe({ ...handlers, onMessage });
  };
  const joined = await world.wait(world.connect("ann", { link: { ...link, pipe }, rpcTimeoutMs: 500 }));
  if (!joined.ok) return { fromHost, refusal: joined.reason };
  const changes: string[] = [];
  joined.world.onStatus((status) => void changes.push(status));
  await play(world, joined.world);
  return { fromHost, refusal: changes[0] };
}

async function play(world: TestWorld, client: TestClient): Promise<void> {
  const { serverId } = client;
  const social = socialOf(client);
  const ignore = (): void => {};
  social.chatSync.subscribe(serverId, "global", ignore);
  social.presenceSync.subscribe(serverId, ignore);
  social.voiceSync.subscribe(serverId, "all", ignore);
  social.presenceSync.syncPose(serverId, POSE);
  client.setInput({ held: ["moveForward"] });
  const requests = Promise.allSettled([
    client.run("play", {}),
    social.chatSync.send(serverId, "global", "hello"),
    social.voiceSync.join(serverId, "all"),
  ]);
  await world.advance(350);
  await world.wait(requests);
}
