import { expect, jest, onTestFinished, test } from "bun:test";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { act, Profiler, StrictMode, useState } from "react";
import {
  ConnectionBadge,
  GameProvider,
  HudCanvas,
  HudPanel,
  InventoryGrid,
  Minimap,
  Modal,
  StatBar,
  Toasts,
  useToasts,
} from "../index.js";
import { mountPage } from "./page.fixture.js";

const game = defineGame({
  name: "parts",
  content: {
    entityById: () => ({ stats: { health: { max: 10 }, mana: { max: 5 } } }),
    itemById: (id) => ({ kind: id }),
  },
  inventories: { bag: { slots: 5 }, belt: { slots: 1, accepts: "sword" } },
  commands: { move: { apply: (ctx, m) => ctx.player.inventory.move(m.fromId, m.fromSlot, m.toId, m.toSlot) } },
  loop: {
    onNewPlayer(ctx, { userId }) {
      ctx.scene.entity.spawn("hero", { id: userId, role: "player" });
      ctx.player.inventory.put("bag", "sword");
      ctx.player.inventory.put("bag", "<b>nut</b>", 1999);
    },
  },
});

async function play(elementOf) {
  const page = mountPage();
  const world = createSoloWorld({ game, userId: "ann" });
  const commits = jest.fn();
  const element = (
    <Profiler id="part" onRender={commits}>
      {elementOf(world, page)}
    </Profiler>
  );
  await page.render(<GameProvider world={world}>{element}</GameProvider>);
  return { ...page, world, commits, change: (write) => act(async () => void write(world.ctx)) };
}

test("a bar follows its stat alone, keeps within its track, and goes with its entity", async () => {
  const { named, change, commits } = await play(() => (
    <>
      <StatBar stat="health" label="Life" />
      <StatBar label="Over" value={12} min={2} max={6} format={null} />
      <StatBar label="None" value={0} max={0} />
    </>
  ));
  const read = (name) => [
    named(name).textContent,
    named(name).getAttribute("aria-valuenow"),
    named(name).querySelector(".jg-bar-fill").style.width,
  ];
  await change((ctx) => ctx.scene.entity.stats.delta("ann", "mana", -1));
  await change((ctx) => ctx.scene.entity.stats.delta("ann", "health", -9.5));
  expect(["Life", "Over", "None"].map(read)).toEqual([
    ["Life1 / 10", "0.5", "5%"],
    ["Over", "6", "100%"],
    ["None0 / 0", "0", "0%"],
  ]);
  expect(commits).toHaveBeenCalledTimes(2);
  await change((ctx) => ctx.scene.entity.despawn("ann"));
  expect(named("Life")).toBeNull();
});

const grids = (world) =>
  ["bag", "belt"].map((id) => (
    <InventoryGrid key={id} inventoryId={id} columns={3} nameOf={String} onMove={(move) => world.run("move", move)} />
  ));

test("stacks move within and between grids by the game's command, whose refusal is shown", async () => {
  const { press, key, focused, leaked, texts, click, find } = await play(grids);
  await press("Slot 2");
  for (const code of ["ArrowRight", "ArrowDown"]) await key(code);
  expect(focused().getAttribute("aria-label")).toBe("Slot 5: empty");
  await press("Slot 5");
  expect(texts(".jg-slot")).toEqual(["sword", "", "", "", "<b>nut</b>1.9K", ""]);
  await press("Slot 5");
  await click("[aria-label=Belt] button");
  expect(texts("[role=status]")).toEqual(["", "That does not go there."]);
  await press("Slot 1");
  await click("[aria-label=Belt] button");
  expect([find("[aria-label=Belt]").textContent, ...texts("[role=status]"), leaked]).toEqual(["sword", "", "", []]);
});

test("a stack is let go by Escape, and when the world takes it away", async () => {
  const { press, key, find, change, texts } = await play(grids);
  for (const letGo of [() => key("Escape"), () => change((ctx) => ctx.player.inventory.move("bag", 1, "bag", 0))]) {
    await press("Slot 1");
    expect(find("[aria-pressed=true]").textContent).toBe("sword");
    await letGo();
    await press("Slot 3");
    expect([find("[aria-pressed=true]"), texts(".jg-slot")[2]]).toEqual([null, ""]);
  }
});

test("in a modal, a gamepad moves a stack, and leaves a grid by its edge", async () => {
  const { padPress, texts } = await play((world) => <Modal title="Bag">{grids(world)}</Modal>);
  const [SOUTH, DOWN] = [0, 13];
  for (const button of [DOWN, SOUTH, DOWN, DOWN, SOUTH]) await padPress(button);
  expect(texts(".jg-slot").indexOf("sword")).toBe(5);
});

test("without onMove a grid only selects", async () => {
  const onSelect = jest.fn();
  const { press, find } = await play(() => <InventoryGrid inventoryId="bag" selected={1} onSelect={onSelect} />);
  for (const slot of ["Slot 1", "Slot 3"]) await press(slot);
  expect(onSelect.mock.calls).toEqual([
    [0, { itemId: "sword", count: 1 }],
    [2, null],
  ]);
  expect(find("[aria-pressed=true]").getAttribute("aria-label")).toStartWith("Slot 2");
});

test("a minimap draws what is near when the world changes, with no render, until it unmounts", async () => {
  const seen = [];
  const ground = jest.fn(() => "#0f0");
  const { frame, change, commits, render, waiting } = await play((_, { window }) => {
    const { prototype } = window.HTMLCanvasElement;
    const { getContext } = prototype;
    prototype.getContext = () => new Proxy({}, { get: () => () => {} });
    Object.defineProperty(prototype, "clientWidth", { value: 100, configurable: true });
    onTestFinished(() => delete Object.assign(prototype, { getContext }).clientWidth);
    return <Minimap radius={10} ground={ground} entity={({ id }) => seen.push(id) && null} />;
  });
  await change((ctx) => {
    ctx.scene.entity.spawn("orc", { id: "near", position: [9, 0, 0] });
    ctx.scene.entity.spawn("orc", { id: "far", position: [30, 0, 0] });
    ctx.scene.entity.spawn("orc", { id: "unseen", hidden: true });
  });
  for (let i = 0; i < 3; i++) await frame();
  const samples = ground.mock.calls.length;
  for (const [x, sampled] of [
    [2, samples],
    [35, 2 * samples],
  ]) {
    await change((ctx) => ctx.scene.entity.setPose("ann", { position: [x, 0, 0] }));
    await frame();
    expect(ground).toHaveBeenCalledTimes(sampled);
  }
  expect([seen, commits.mock.calls.length]).toEqual([["near", "near", "far"], 1]);
  await render(null);
  expect(waiting.size).toBe(0);
});

test("toasts are text, are counted, bounded and timed, and do not render their owner", async () => {
  const { render, texts } = mountPage();
  const queues = [];
  const Owner = () => queues.push(useToasts(2)) && <Toasts queue={queues.at(-1)} />;
  await render(<Owner />);
  jest.useFakeTimers();
  onTestFinished(() => jest.useRealTimers());
  const [{ show }] = queues;
  act(() => void ["old", "<i>a</i>", "b"].map((text) => show(text)));
  act(() => void jest.advanceTimersByTime(3000));
  act(() => void show("<i>a</i>"));
  expect(texts("[role=log] p")).toEqual(["<i>a</i>×2", "b"]);
  act(() => void jest.advanceTimersByTime(3000));
  expect(texts("p")).toEqual(["<i>a</i>×2"]);
  act(() => void jest.advanceTimersByTime(1000));
  expect([texts("p"), queues.length]).toEqual([[], 1]);
  expect(() => show("a", { tone: "bad" })).toThrow('not "bad"');
});

test("the badge follows a hosted world's link, and is absent from a solo one", async () => {
  const { render, container, world, texts } = await play(() => <ConnectionBadge />);
  expect(container.textContent).toBe("");
  const hosted = Object.assign(Object.create(world), { stats: {}, rtt: { smoothedMs: 41.2 } });
  await render(
    <GameProvider world={hosted}>
      <ConnectionBadge labels={{ closed: "Weg" }} />
    </GameProvider>,
  );
  expect(texts("span")).toEqual(["Online", "42 ms"]);
  await act(() => world.close());
  expect(texts("span")).toEqual(["Weg"]);
});

test("a modal keeps the focus and the keys, also after its button goes, and gives both back", async () => {
  const { render, press, key, focused, leaked, find, padPress } = mountPage();
  const chosen = jest.fn();
  function Hud() {
    const [step, setStep] = useState(0);
    return (
      <HudCanvas>
        <HudPanel id="a">
          <button type="button" onClick={() => setStep(1)}>
            Open
          </button>
          {step > 0 && (
            <Modal title="Pick" onClose={() => setStep(0)} keys={{ Digit1: chosen }}>
              <button type="button" disabled>
                No
              </button>
              {step === 1 && (
                <button type="button" onClick={() => setStep(2)}>
                  Go
                </button>
              )}
            </Modal>
          )}
        </HudPanel>
      </HudCanvas>
    );
  }
  await render(
    <StrictMode>
      <Hud />
    </StrictMode>,
  );
  await press("Open");
  expect([focused().getAttribute("role"), find("[inert]").className]).toEqual(["dialog", "jg-hud-area"]);
  const stops = [];
  for (const shiftKey of [false, false, false, true]) {
    await key("Tab", { shiftKey });
    stops.push(focused().getAttribute("aria-label") ?? focused().textContent);
  }
  expect(stops).toEqual(["Close", "Go", "Close", "Go"]);
  await padPress(0);
  expect(focused().tagName).toBe("BODY");
  for (const code of ["Digit1", "KeyW", "Escape", "KeyA"]) await key(code);
  expect([chosen.mock.calls.length, leaked, focused().textContent, find("[inert]")]).toEqual([
    1,
    ["KeyA"],
    "Open",
    null,
  ]);
});
