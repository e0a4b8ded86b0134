import { defineGame } from "@jgengine/core";
import { createMirroredWorld } from "@jgengine/core/internal";
import { EventLog } from "../../packages/core/dist/net/eventLog.js";
import { GAME, hosted, throwing, times } from "./probing.fixture.js";

/** Joins on a pipe of its own, which notes the frames and tells the host that `backlog` bytes are unread. */
async function watch(world) {
  const wire = { frames: [], backlog: 0 };
  function pipe({ onOpen, onMessage }) {
    const { handleRaw, close } = world.router.connect({
      isLocal: true,
      bufferedAmount: () => wire.backlog,
      close() {},
      send(data) {
        if (typeof data !== "string") wire.frames.push(data);
        queueMicrotask(() => onMessage(data));
      },
    });
    queueMicrotask(onOpen);
    return { send: (data) => queueMicrotask(() => handleRaw(data)), close };
  }
  await world.join("ann", { link: { ...world.createLink(), pipe } });
  return wire;
}

/** A world that changes in every step. */
const restless = (hz) => ({
  ticking: true,
  game: defineGame({ ...GAME, simulation: { hz }, loop: { onTick: (ctx) => ctx.game.store.set("a", ctx.sim.tick()) } }),
});

export const FRAME_PROBES = {
  "A client's unread frames": hosted(async (bytes, { world }) => {
    const wire = await watch(world);
    wire.backlog = wire.frames.splice(0)[0].length + bytes;
    await world.advance(200);
    return wire.frames.length > 0 || "skipped";
  }, restless(20)),
  "A world's frames a second": (hz) =>
    hosted(async (_, { world }) => {
      const wire = await watch(world);
      await world.advance(500);
      const [tick, frames] = [world.ctx.sim.tick(), wire.frames.length];
      await world.advance(1000);
      return wire.frames.length - frames === world.ctx.sim.tick() - tick || "share a frame";
    }, restless(hz))(),
  "Events kept for a client that is away": hosted(
    async (count, { world }) => {
      const [ann, heard] = [await world.join("ann"), []];
      ann.ctx.game.events.on("news", (news) => void heard.push(news));
      ann.link.set({ offline: true });
      for (const news of times(count)) world.ctx.game.events.emit("news", news);
      await world.advance(200);
      ann.link.heal();
      await world.until(() => heard.length > 0);
      return (heard[0] === "n0" && heard.length === count) || "oldest are not heard";
    },
    { ticking: true },
  ),
  // A client reconnects after any frame that its mirror throws for. The byte 128 begins a part that is not the last.
  "A frame, with all its parts"(bytes) {
    const mirror = createMirroredWorld({ definition: GAME, player: { userId: "ann", isNew: true } });
    const part = new Uint8Array(1 + 2 ** 24).fill(128, 0, 1);
    const gather = throwing(/frame is over/, () => {
      for (let left = bytes; left > 0; left -= 2 ** 24) mirror.apply(part.subarray(0, 1 + left));
    });
    return gather() === true || "reconnects";
  },
  "Events waiting for a frame"(count) {
    const [log, offered] = [new EventLog(), []];
    for (let payload = 0; payload < count; payload++) log.add({ name: "news", payload });
    log.addTo(null, null, 0, { mayHear: ({ payload }) => void offered.push(payload) });
    return offered.length === count || (offered[0] === (count - 1) / 2 && "older half are not heard");
  },
};
