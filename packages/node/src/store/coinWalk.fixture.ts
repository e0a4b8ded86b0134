import { setImmediate } from "node:timers/promises";
import { defineGame, seededRng } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { defineStreaming } from "@jgengine/core/world/streaming";

const [START, CHUNKS] = [-9_000_000, 8];
const streaming = defineStreaming({
  radius: 1,
  populate(ctx, { x, z, key }) {
    if (z === 0 && x >= START && x < START + 64 * CHUNKS)
      ctx.scene.entity.spawn("coin", { position: [x, 0, 1], meta: key });
  },
});
const game = defineGame({
  name: "coins",
  simulation: { hz: 10 },
  systems: [streaming.system],
  loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId }) },
});

/**
 * Throws coins between the chunks of a streamed world, while its host loses writes, answers and reads, and dies. Gives the
 * home chunk of each coin that is found afterwards: there should be eight, all different. `STREAM_MOVES` makes it longer.
 */
export async function walkAmongCoins(openStore, moves = Number(process.env.STREAM_MOVES ?? 16)) {
  const rng = seededRng(moves);
  async function boot(faults) {
    const real = openStore();
    const flaky = (method) => async (data) => {
      const roll = rng();
      if (roll > faults / 2) await method(data);
      if (roll < faults) throw new Error("lost");
    };
    const read = (key) => (rng() < faults / 8 ? Promise.reject(new Error("lost")) : real.far.read(key));
    const store = { ...real, save: flaky(real.save), commit: flaky(real.commit), far: { ...real.far, read } };
    const errors = [];
    const onError = (error) => error.message === "lost" || errors.push(error);
    const session = await createHostedWorldSessionAsync({
      definition: game,
      store,
      onError,
      claimant: { onLost() {} },
    });
    const ctx = session.runner().context();
    session.join("ann");
    async function goTo(x) {
      ctx.scene.entity.setPose("ann", { position: [x, 0, 0] });
      do {
        session.tick(0.1);
        await setImmediate();
        if (errors.length > 0) throw errors[0];
      } while (!streaming.isLoaded(ctx, [x, 0, 0]));
    }
    const coins = () => ctx.scene.entity.list().filter(({ name }) => name === "coin");
    return { goTo, coins, entity: ctx.scene.entity, die: () => real.close() };
  }

  const anywhere = () => START + 64 * CHUNKS * rng();
  let world = await boot(0.2);
  for (let move = 0; move < moves; move++) {
    await world.goTo(anywhere());
    for (const { id } of world.coins().slice(0, 1)) world.entity.setPose(id, { position: [anywhere(), 0, 1] });
    if (move % 7 === 6) world = await world.die().then(() => boot(0.2));
  }
  world = await world.die().then(() => boot(0));
  const found = new Map();
  for (let at = 0; at < CHUNKS; at++) {
    await world.goTo(START + 64 * at);
    for (const { id, meta } of world.coins()) found.set(id, meta);
  }
  await world.die();
  return [...found.values()];
}
