import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { openGallery } from "../models/files.fixture.js";

/** Half a second of a sine of amplitude 0.5. */
function wav(freq) {
  const samples = Int16Array.from({ length: 8000 }, (_, i) => 16_384 * Math.sin((2 * Math.PI * freq * i) / 16_000));
  const header = Buffer.from("RIFF____WAVEfmt ____________________data____");
  for (const [at, value] of [
    [4, 16_036],
    [16, 16],
    [20, 0x10001],
    [24, 16_000],
    [28, 32_000],
    [32, 0x100002],
    [40, 16_000],
  ]) {
    header.writeUInt32LE(value, at);
  }
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

async function checkUnlocking(page) {
  const locked = await page.waitForEvent("console", (message) => message.text().startsWith("Before any gesture"));
  expect(locked.text()).toBe("Before any gesture: suspended, 0 sounds");
  await page.mouse.click(20, 20);
  // The click's own sound and the music that the rules asked for at the start, but none of the five early sounds.
  await page.waitForFunction(() => contexts.at(-1).state === "running" && pitches.length > 1);
  expect(await page.evaluate(() => pitches.splice(0))).toEqual([200, 440]);
}

async function checkLiveGame(page) {
  const heard = await page.evaluate(async () => {
    ctx.game.store.set("foes", 2);
    ctx.game.audio.play("click", { to: "someone else" });
    entity.spawn("fridge", { hidden: true });
    entity.spawn("walker", { id: "w" });
    // Five metres on the ground, a teleport, and five metres of rising through the air.
    const path = [0, 1, 2, 3, 4, 5, 20].map((x) => [x, 0, 0]).concat([1, 2, 3, 4, 5].map((d) => [20 + d, d, 0]));
    for (const position of path) {
      entity.setPose("w", { position });
      await waitFrames(1);
    }
    return pitches.splice(0);
  });
  expect(heard).toEqual([880, 300, 300, 300]);
  const ears = await page.evaluate(() =>
    ["positionY", "forwardX", "upY"].map((key) => contexts.at(-1).listener[key].value.toFixed(1)),
  );
  expect(ears).toEqual(["1.6", "1.0", "1.0"]);

  const reaches = (level) => page.waitForFunction((level) => loudness() === level, level);
  await page.evaluate(() => entity.spawn("fridge", { id: "f" }));
  await reaches(0.5);
  await page.evaluate(() => settings.set({ volumes: { ambience: 0.5, master: 0.8 } }));
  await reaches(0.2);
  await page.evaluate(() => entity.update("f", { meta: { off: true } }));
  await reaches(0);
  await page.evaluate(() => window.openSettings(true));
  await page.getByText(/^(audio|sound)$/i).dispatchEvent("click");
  const sliders = await page.evaluate(() =>
    [...document.querySelectorAll("input[type=range]")].map((input) => input.labels[0].textContent),
  );
  expect(sliders.map((label) => label.match(/[a-z]+/i)[0])).toEqual(["Volume", "Effects", "Music", "Ambience"]);

  for (const [value, state] of [
    [true, "suspended"],
    [false, "running"],
  ]) {
    await page.evaluate((value) => {
      pitches.length = 0;
      if (!value) ctx.game.audio.play("click");
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
    await page.waitForFunction((state) => contexts.at(-1).state === state && pitches.length === 0, state);
  }
  await page.evaluate(() => root.unmount());
  await page.waitForFunction(() => contexts.every(({ state }) => state === "closed"));
}

/** Runs in the page. Each entry is a list of amplitudes. */
async function measure() {
  const sounds = { a: { synth: tone(400) }, file: { url: "600.wav", gain: 0.5 }, lost: "lost.wav", junk: "junk.wav" };
  const once = (event, config) => render({ sounds, ...config }, 1.2, { 0: (engine) => engine.play(event) });
  const sides = async (at, pose = [0, 0, 0]) => {
    const level = await render({ sounds }, 0.3, {
      0: (engine) => [engine.setListenerPose(pose), engine.play({ sound: "a", at })],
    });
    return [level(0.1, 400, 0), level(0.1, 400, 1)];
  };
  const patch = (synth) => once({ sound: "a" }, { sounds: { a: { synth } } });
  const levels = (level, times, freq) => times.map((time) => level(time, freq));
  const keep = (loops) => async (engine) => {
    engine.update(loops);
    await engine.samples.settled();
    engine.update(loops);
  };
  const music = (theme) => async (engine) => {
    engine.playMusic({ theme });
    await keep()(engine);
  };
  const loop = (id, sound, at, rate = 1) => ({ id, sound, at, gain: 1, rate });

  const mixed = await render({ sounds, buses: { sfx: 0.8 } }, 1, {
    0: (engine) => engine.play({ sound: "a" }),
    0.2: (engine) => engine.setVolumes({ volumes: { master: 0.5, sfx: 0.5, music: 0 } }),
    0.6: (engine) => engine.setVolumes({ volumes: { master: 1 }, muted: true }),
  });
  const noise = await render(
    { sounds: { a: { synth: { voices: [{ kind: "noise", duration: 3, sustain: 3 }] } } } },
    3.2,
    {
      0: (engine) => engine.play({ sound: "a" }),
    },
  );
  const flood = (maxVoices) =>
    render({ sounds: { ...sounds, b: { synth: tone(800) } }, maxVoices }, 0.3, {
      0: (engine) => Array.from({ length: 100 }, (_, i) => engine.play({ sound: i < 99 ? "a" : "b", gain: 0.1 })),
    });
  const [loose, tight] = [await flood(32), await flood(3)];
  const flat = (freq, duration) => tone(freq, { duration, sustain: duration }).voices;
  const notes = [{ beat: 0, midi: 69, beats: 0.5, instrument: "flat" }];
  const themes = {
    low: "300.wav",
    high: "600.wav",
    lost: "lost.wav",
    tune: { bpm: 120, beats: 1, notes, instruments: { flat } },
  };
  const fade = await render({ themes, crossfadeSeconds: 1 }, 5, {
    0: music("low"),
    1.5: music("high"),
    3: music("low"),
    3.5: music("high"),
    4.6: music("nope"),
  });
  const tune = await render({ themes, crossfadeSeconds: 0 }, 2.5, {
    0: music("tune"),
    0.55: keep(),
    1.9: keep(),
    2.2: music("lost"),
  });
  const beds = {
    bed: { synth: tone(410, { duration: 0.25, sustain: 0.25 }) },
    beep: { synth: tone(800, { duration: 0.25, sustain: 0.25, delay: 0.25 }) },
  };
  const looped = await render({ sounds: beds, maxLoops: 1 }, 3, {
    0: keep([loop("far", "beep", [0, 0, -9]), loop("near", "bed", [-2, 0, 0])]),
    0.7: keep([loop("near", "bed", [2, 0, 0], 2)]),
    1.2: keep([loop("far", "beep", [-2, 0, 0])]),
    2.3: keep([]),
  });
  return {
    right: await sides([3, 0, 0]),
    left: await sides([-3, 0, 0]),
    turned: await sides([13, 0, 0], { position: [10, 0, 0], forward: [0, 0, 1], up: [0, 1, 0] }),
    halfway: await sides([32, 0, 0]),
    beyond: await sides([61, 0, 0]),
    mixed: levels(mixed, [0.05, 0.4, 0.8]),
    file: levels(await once({ sound: "file", rate: 2 }), [0.1, 0.3], 1200),
    failed: await Promise.all(["lost", "junk", "nope"].map(async (sound) => (await once({ sound }))(0))),
    flat: levels(await patch(tone(400)), [0.05, 0.85, 1.01]),
    held: levels(await patch(tone(400, { sustain: 0.5 })), [0.35, 0.9]),
    plucked: levels(await patch(tone(400, { sustain: undefined })), [0.28, 0.9]),
    slid: (await patch(tone(400, { slideTo: 800 })))(0.85, 400),
    noise: levels(noise, [0.1, 1.5, 2.85, 3.01]).map((level) => level > 0.05),
    flood: [loose(0.1, 400), loose(0.1, 800), tight(0.1, 400), tight(0.1, 800)],
    low: levels(fade, [1.3, 1.95, 2.7, 3.95, 4.8], 300),
    high: levels(fade, [1.3, 1.95, 2.7, 3.95, 4.8], 600),
    tune: levels(tune, [0.1, 0.35, 0.6, 1.1, 1.9, 2.05, 2.3], 440),
    bed: [looped(0.2, 410), looped(0.35, 800), looped(0.45, 410), looped(1, 820, 0), looped(1, 820, 1)],
    beeps: levels(looped, [1.3, 1.55, 1.8, 2.05, 2.55]),
  };
}

browserTest("audio unlocks and follows a game, and its engine renders what it should", async (browser) => {
  const files = { "300.wav": wav(300), "600.wav": wav(600), "junk.wav": "not a sound" };
  const { page, errors, warnings } = await openGallery(
    browser,
    files,
    { width: 64, height: 48 },
    `${import.meta.dir}/page.fixture.ts`,
  );
  await checkUnlocking(page);
  await checkLiveGame(page);
  expect(await page.evaluate(measure)).toEqual({
    right: [0, 0.5],
    left: [0.5, 0],
    turned: [0.5, 0],
    halfway: [0, 0.25],
    beyond: [0, 0],
    mixed: [0.4, 0.1, 0],
    file: [0.25, 0],
    failed: [0, 0, 0],
    flat: [0.5, 0.5, 0],
    held: [0.5, 0],
    // A fall to a thousandth in a second is to a tenth after a third of it.
    plucked: [0.05, 0],
    slid: 0,
    noise: [true, true, true, false],
    flood: [0.4, 0.05, 0.1, 0.05],
    // Halfway, both are at sin 45°. A fade that is turned back halfway is halfway back at sin 22.5° and sin 67.5°.
    low: [0.5, 0.35, 0, 0.19, 0],
    high: [0, 0.35, 0.5, 0.46, 0.5],
    // The note at 1.5 s fell in a stall, and is dropped.
    tune: [0.5, 0, 0.5, 0.5, 0, 0.5, 0],
    bed: [0.5, 0, 0.5, 0, 0.5],
    beeps: [0, 0.5, 0, 0.5, 0],
  });
  expect(warnings.map((warning) => warning.split(". ")[0]).sort()).toEqual([
    "JGengine: The sound junk.wav could not be loaded",
    "JGengine: The sound lost.wav could not be loaded",
    'JGengine: audio.sounds has no "nope"',
    'JGengine: audio.themes has no "nope"',
  ]);
  expect(errors.filter((error) => !error.includes("404"))).toEqual([]);
});
