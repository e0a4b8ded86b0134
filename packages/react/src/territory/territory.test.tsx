import { expect, test } from "bun:test";
import { defineCurrency } from "@jgengine/core/economy/currency";
import { createEmptyPlayerRow, createRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { defineTerritory } from "@jgengine/core/world/territory";
import { act } from "react";
import { FootprintSummary, TerritoryGrid } from "../index.js";
import { mount } from "../mount.fixture.js";

const land = defineTerritory({ currency: defineCurrency({ id: "gold" }), price: () => 2 });
const players = Object.fromEntries(
  ["ann", "bob"].map((id) => [id, { ...createEmptyPlayerRow(id), economy: { gold: 5 } }]),
);
const empty = createRuntimeSnapshot({ gameId: "g", serverId: "s", players });
const town = land.place(land.claim(empty, "ann", { x: -1, z: 0 }, 0), "bob", { x: 0, z: 1 }, { catalogId: "hut" }, 0);

test("a grid marks whose each cell is, and is one tab stop that the arrow keys move", async () => {
  const { render, container, find, fire, click, window } = mount();
  const selected = [];
  const area = { x: -1, z: 0, width: 2, depth: 2 };
  const onSelect = (cell, claim) => selected.push([cell, claim.ownerId]);
  await render(<TerritoryGrid territory={land} chunks={town.chunks} userId="ann" area={area} onSelect={onSelect} />);
  const buttons = [...container.querySelectorAll("button")];
  expect(buttons.map(({ dataset }) => dataset.role)).toEqual(["owner", "free", "free", "viewer"]);

  act(() => buttons[0].focus());
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown"]) {
    await fire(window.document.activeElement, new window.KeyboardEvent("keydown", { key, bubbles: true }));
  }
  expect(buttons.map(({ tabIndex }) => tabIndex)).toEqual([-1, -1, -1, 0]);
  expect(find("[data-occupied]").getAttribute("aria-label")).toBe("0, 1: owned by bob, built on");
  await click("[data-occupied]");
  expect(selected).toEqual([[{ x: 0, z: 1 }, "bob"]]);
});

test("a summary gives a plan's cost and refusal", async () => {
  const { render, container } = mount();
  await render(<FootprintSummary plan={land.plan(town, "ann", { x: 5, z: 5, width: 2 })} />);
  expect(container.textContent).toBe("Costs 4. You cannot afford it.");
  await render(
    <FootprintSummary plan={land.plan(town, "ann", { x: 0, z: 1 })} explain={({ reason }) => `No: ${reason}`} />,
  );
  expect(container.textContent).toBe("No: cell-taken");
});
