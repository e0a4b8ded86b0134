// Live worlds on Convex.
import { defineGame } from "@jgengine/core";
import { hostOnConvex } from "../../packages/convex/src/hosted/hosted.fixture.js";
import { inTurn, text, verdict } from "./probing.fixture.js";

/** Grows a new world by two rows that each take a page, in a command or a tick, after `padding` empty pages. */
async function grow(byTick, length, padding) {
  let isDue = false;
  function fill({ game }) {
    for (const [key, share] of [
      ["a", Math.floor],
      ["b", Math.ceil],
    ])
      game.store.set(key, text(share(length / 2)));
  }
  const loop = { onTick: (ctx) => void (isDue && fill(ctx)) };
  const host = hostOnConvex(
    defineGame({ name: "g", simulation: { hz: 1 }, commands: { fill: { apply: fill } }, loop }),
  );
  const [ann] = await host.joined("ann");
  const [{ worldId }] = (await host.dump()).jgWorldSeats;
  await host.t.run(async ({ db }) => {
    const json = JSON.stringify({ table: "padding", chunk: "", rows: [] });
    await inTurn(padding, () => db.insert("jgWorldPages", { worldId, page: { json, bytes: json.length } }));
  });
  isDue = byTick;
  const answer = byTick ? await host.pass(1000).then(ann.view) : await ann.run("fill");
  const pages = (await host.dump()).jgWorldPages;
  return {
    outcome: byTick && !answer.ok ? /would take/.test(host.errors.join()) && "closes" : verdict(answer),
    bytes: pages.reduce((sum, { page }) => sum + page.bytes, 0),
    pages: pages.length,
  };
}

/** A small world first shows what else a world holds. */
const growing = (unit, byTick) => async (count) => {
  const missing = count - (await grow(byTick, 40_000, 0))[unit];
  const grown = await (unit === "bytes" ? grow(byTick, 40_000 + missing, 0) : grow(byTick, 40_000, missing));
  return grown.outcome === true ? grown[unit] === count : grown.outcome;
};

const joining = (playerOf) => async (count) => {
  const host = hostOnConvex(defineGame({ name: "g" }));
  return verdict(await inTurn(count, (at) => playerOf(host, `${at}`).join()));
};

export const LIVE_WORLD_PROBES = {
  "A live world's size": growing("bytes", false),
  "A live world's pages": growing("pages", false),
  "A live world's size, grown by ticks": growing("bytes", true),
  "A live world's pages, grown by ticks": growing("pages", true),
  "A live world's members": joining((host, id) => host.player(id)),
  "A game's new live worlds a minute": joining((host, id) => host.player(id, { serverId: id })),
  async "A member's calls a second"(count) {
    const host = hostOnConvex();
    const [ann] = await host.joined("ann");
    await host.pass(1000);
    return verdict(await inTurn(count, () => ann.call("sendInput", { frame: "{}" })));
  },
};
