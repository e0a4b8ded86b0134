import { play } from "../../game/play.fixture.js";

const KINDS = {
  orc: { stats: { health: { max: 100 }, mana: { max: 10 } } },
  knight: {
    stats: { shield: { max: 10 }, hp: { max: 20 } },
    receive: { damage: { order: ["shield", "hp"], scale: 0.5 }, heal: { order: ["hp"], restores: true } },
  },
};
export const content = { entityById: (kind) => KINDS[kind], objectById: () => ({ size: [2, 3, 0.02] }) };

/** Ann as an orc at the origin, facing +Z. Every object is a thin wall. `heard` gives a list that an event fills. */
export function battle(config = {}) {
  const game = play({ content, ...config });
  game.entity.spawn("orc", { id: "ann" });
  const stat = (id, name = "health") => game.entity.stats.get(id, name).current;
  const heard = (name) => {
    const payloads = [];
    game.ctx.game.events.on(name, (payload) => payloads.push(payload));
    return payloads;
  };
  return { ...game, stat, heard };
}
