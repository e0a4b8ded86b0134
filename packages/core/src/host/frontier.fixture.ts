import { defineGame } from "../game/defineGame.js";
import { defineStreaming } from "../game/defineStreaming.js";
import { STATE } from "../state/worldState.js";
import { createHostedWorldSessionAsync } from "./hostedWorldSession.js";

export function frontier(config = {}, more = {}) {
  const streaming = defineStreaming({
    radius: 64,
    generate: ({ x, z, size, rng }) => [{ catalogId: "tree", position: [x + size * rng(), 0, z + size * rng()] }],
    ...config,
  });
  const onNewPlayer = (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId });
  const content = { entityById: () => ({ stats: { health: { max: 9 } } }) };
  return {
    streaming,
    game: defineGame({
      name: "frontier",
      simulation: { hz: 10 },
      content,
      systems: [streaming.system],
      loop: { onNewPlayer },
      ...more,
    }),
  };
}

export async function open({ game, streaming }, store, pause = () => null, now = undefined) {
  const failures = [];
  const onError = (error, source) => failures.push(`${source}: ${error.message}`);
  const session = await createHostedWorldSessionAsync({ definition: game, store, onError, now });
  const ctx = session.runner().context();
  session.join("ann");
  async function ticks(count) {
    for (let tick = 0; tick < count; tick++) {
      session.tick(0.1);
      for (let turn = 0; turn < 4; turn++) await pause();
    }
  }
  async function goTo(x, settling = 0) {
    ctx.scene.entity.setPose("ann", { position: [x, 0, 0] });
    for (let tries = 0; !streaming.isLoaded(ctx, [x, 0, 0]); tries++) {
      if (tries > 500) throw new Error(`${x} never loaded: ${failures}`);
      await ticks(1);
    }
    await ticks(settling);
  }
  const rows = () =>
    [...ctx[STATE].tables.values()].reduce((sum, { size }) => sum + size, ctx.scene.entity.ids().length);
  return { session, ctx, ...ctx.scene, failures, ticks, goTo, rows };
}
