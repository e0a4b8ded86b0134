import { expect, test } from "bun:test";
import { createPushToTalk } from "./createPushToTalk.js";
import { createLocalVoiceTransport } from "./voiceContract.js";

test.each([
  ["hold", [true, true, false, true, false]],
  ["toggle", [true, true, true, false, false]],
  ["openMic", [true, true, true, true, true]],
])("push-to-talk in the mode %s follows a key that repeats", (mode, expected) => {
  const key = createPushToTalk({ mode });
  const states = [key.press, key.press, key.release, key.press, key.release].map((act) => act() ?? key.transmitting());
  expect(states).toEqual(expected);
});

test("muting or a change of mode stops the microphone, and only changes are told", () => {
  const told = [];
  const key = createPushToTalk({ onChange: (transmitting) => told.push(transmitting) });
  key.press();
  key.press();
  key.setMuted(true);
  key.setMuted(false);
  key.setMode("toggle");
  expect(told).toEqual([true, false, true, false]);
  expect(() => key.setMode("open")).toThrow('"openMic"');
});

test("a local voice channel has its one user from join to leave", async () => {
  const { transport, participants } = createLocalVoiceTransport({ userId: "ann" });
  const told = [];
  transport.subscribe("party", (members) => told.push(members));
  await expect(transport.publish("party", "mic")).rejects.toThrow("not-in-channel");
  await transport.join("party");
  await transport.publish("party", "mic");
  expect(participants("other")).toEqual([]);
  await transport.leave("party");
  expect(told).toEqual([[], [{ userId: "ann" }], [{ userId: "ann", streamId: "mic" }], []]);
});
