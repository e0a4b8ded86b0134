import assert from "node:assert";
import { decodeSignal } from "../../../packages/node/dist/signal/decodeSignal.js";
import { type Role, SignalRooms } from "../../../packages/node/dist/signal/signalRooms.js";
import { decodeSignalReply } from "../../../packages/ws/dist/peer/decodeSignalReply.js";
import { frameChannel } from "../../../packages/ws/dist/peer/frameChannel.js";
import { mutateBytes, mutateJsonText } from "../mutate.js";
import type { Target } from "../target.js";

type Channel = Parameters<typeof frameChannel>[0];

const SIGNALS = [
  { t: "host", gameId: "fair", key: "k".repeat(32), room: "Den" },
  { t: "join", gameId: "fair", room: "den" },
  { t: "signal", guest: 1, data: "{}" },
  { t: "join", gameId: "fair", code: "ABC-O1l" },
].map((message) => JSON.stringify({ v: 1, ...message }));

/** What peers say to a signalling endpoint. */
export const signals: Target = () => (dice, show) => {
  const rooms = new SignalRooms(2);
  const party = { send: JSON.stringify, refuse() {} };
  const roles: Role[] = [];
  const at = dice.between(0, SIGNALS.length - 1);
  for (const message of SIGNALS.with(at, show(mutateJsonText(dice, SIGNALS[at]))).map(decodeSignal)) {
    if (!message) return "refused";
    if (message.t === "signal") for (const role of roles) role.signal(message.data, message.guest);
    else if (message.t !== "ping") {
      const begun = message.t === "host" ? rooms.host(party, message) : rooms.join(party, message);
      if (!("reason" in begun)) roles.push(begun);
    }
  }
  for (const role of roles) role.leave();
  return "decoded";
};

/** The pieces in which messages cross a WebRTC data channel. */
export const peerMessages: Target = () => {
  const valid: Uint8Array[] = [];
  const open = (onFault = (_reason: string): void => {}): [Channel, ReturnType<typeof frameChannel>] => {
    const send = (piece: Uint8Array): number => valid.push(piece.slice());
    const channel = { readyState: "open", bufferedAmount: 0, send } as unknown as Channel;
    return [channel, frameChannel(channel, 100_000, { onMessage() {}, onFault })];
  };
  const [, sender] = open();
  for (const data of ['{"v":1,"é":"😀"}', new Uint8Array(40_000), "é".repeat(20_000), Uint8Array.of(1)])
    sender.send(data);

  return (dice, show) => {
    const faults: string[] = [];
    const [channel] = open((reason) => void faults.push(reason));
    const at = dice.between(0, valid.length - 1);
    const damaged = Buffer.concat([show(mutateBytes(dice, valid[at].subarray(0, 12))), valid[at].subarray(12)]);
    for (const piece of valid.with(at, damaged)) {
      if (faults.length === 0) channel.onmessage?.({ data: Uint8Array.from(piece).buffer } as MessageEvent);
    }
    return faults.length > 0 ? "refused" : "decoded";
  };
};

const REPLIES = [
  { t: "hosting", code: "ABC123" },
  { t: "found", hostId: "0f" },
  { t: "signal", guest: 1, data: "{}" },
  { t: "refused", reason: "full", detail: "There is no room." },
];

/** What a signalling endpoint says to a peer. The fields of a reply that is taken have their types. */
export const signalReplies: Target = () => (dice, show) => {
  const reply = decodeSignalReply(show(mutateJsonText(dice, JSON.stringify({ v: 1, ...dice.pick(REPLIES) }))));
  if (!reply) return "refused";
  const fields: Record<string, unknown> = { guest: 0, detail: "", ...reply };
  for (const [name, value] of Object.entries(REPLIES.find(({ t }) => t === reply.t) ?? assert.fail("No such reply."))) {
    assert.equal(typeof fields[name], typeof value, `The ${name} has another type.`);
  }
  return "decoded";
};
