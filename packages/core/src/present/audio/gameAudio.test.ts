import { expect, test } from "bun:test";
import { createTestWorld } from "../../entries/testing.js";
import { defineGame } from "../../game/defineGame.js";
import { play } from "../../game/play.fixture.js";

function listen({ game }) {
  const heard = [];
  for (const name of ["audio.play", "audio.music", "audio.resume"]) {
    game.events.on(name, (event) => void heard.push(event ?? name));
  }
  return heard;
}

test("a sound reaches all, some or those near; a mirror's own stays with it; an undone one reaches nobody", async () => {
  const game = defineGame({
    name: "bells",
    replication: { aoiRadius: 20 },
    commands: {
      ring: {
        apply({ game: { audio } }) {
          audio.play("all");
          audio.play("near", [1, 0, 0]);
          audio.play("secret", { to: "bob", gain: 0.5 });
          audio.music("boss", { near: [500, 0, 0], fadeSeconds: 0 });
        },
      },
      fumble: { apply: ({ game: { audio } }) => [audio.play("undone"), audio.play("loud", { gain: 9 })] },
    },
    loop: {
      onNewPlayer: (ctx, { userId: id }) =>
        void ctx.scene.entity.spawn("hero", { id, position: [id === "bob" ? 500 : 0, 0, 0] }),
    },
  });
  const world = createTestWorld({ game, seed: 1 });
  const [ann, bob] = [await world.join("ann"), await world.join("bob")];
  const [annHeard, bobHeard] = [listen(ann.ctx), listen(bob.ctx)];
  ann.ctx.game.audio.play("click");
  expect((await world.wait(ann.run("fumble"))).ok).toBe(false);
  await world.wait(ann.run("ring"));
  await world.advance(200);
  expect(annHeard.map(({ sound }) => sound)).toEqual(["click", "all", "near"]);
  expect(annHeard[2].at).toEqual([1, 0, 0]);
  expect(bobHeard).toEqual([
    { sound: "all", gain: 1, rate: 1 },
    { sound: "secret", gain: 0.5, rate: 1 },
    { theme: "boss", fadeSeconds: 0 },
  ]);
  expect(world.takeErrors().map(({ error }) => error.message)).toEqual([expect.stringContaining("audio.play: gain")]);
  await world.close();
});

test("a solo world marks what is for others, and keeps the music that its start asked for", () => {
  const { ctx } = play({ loop: { onInit: (ctx) => ctx.game.audio.music("calm") } });
  const heard = listen(ctx);
  ctx.game.audio.play("hurt", { to: "goblin" });
  ctx.game.audio.play("hurt", { to: ["goblin", "ann"] });
  ctx.game.audio.music(null, { to: [] });
  ctx.game.audio.resume();
  expect(heard.map((event) => event.silent)).toEqual([true, undefined, true, undefined]);
  expect(heard[3]).toBe("audio.resume");
  expect(ctx.game.audio.lastMusic).toEqual({ theme: "calm" });
});

test("a wrong argument throws with its name", () => {
  const { audio } = play().ctx.game;
  expect(() => audio.play()).toThrow("audio.play: sound");
  expect(() => audio.play("a", { too: "ann" })).toThrow('The nearest is "to"');
  expect(() => audio.play("a", { to: undefined })).toThrow("Each user in the `to`");
  expect(() => audio.play("a", [0, 0])).toThrow("position");
  expect(() => audio.play("a", { rate: 0 })).toThrow("audio.play: rate");
  expect(() => audio.music()).toThrow("audio.music: theme");
  expect(() => audio.music("a", { fadeSeconds: -1 })).toThrow("fadeSeconds");
});
