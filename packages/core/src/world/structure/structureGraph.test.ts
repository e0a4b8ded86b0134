import { expect, test } from "bun:test";
import { StructureGraph } from "./structureGraph.js";

function bridge(length) {
  const graph = new StructureGraph();
  for (let n = 0; n < length; n++)
    graph.add(`${n}`, { anchored: n % (length - 1) === 0, links: n ? [`${n - 1}`] : [] });
  return graph;
}

test("a span stands on either bank, and falls when it is cut from both", () => {
  const graph = bridge(6);
  expect([graph.remove("1"), graph.disconnect("3", "4"), graph.ids()]).toEqual([[], ["2", "3"], ["0", "4", "5"]]);
  expect([graph.setAnchored("5", false), graph.remove("5")]).toEqual([["4", "5"], []]);
});

test("a ring does not hold itself up", () => {
  const graph = bridge(2);
  graph.add("a");
  graph.add("b", { links: ["a"] });
  graph.add("__proto__", { links: ["a", "b"] });
  expect([graph.isSupported("a"), graph.isSupported("0"), graph.settle()]).toEqual([
    false,
    true,
    ["__proto__", "a", "b"],
  ]);
});

test("a long chain comes back from plain data, and falls whole", () => {
  const graph = new StructureGraph(JSON.parse(JSON.stringify(bridge(20_000).snapshot())));
  expect([graph.remove("0").length, graph.remove("19999").length]).toEqual([0, 19_998]);
});

test("a mistake is named, and changes nothing", () => {
  const graph = bridge(2);
  const before = graph.snapshot();
  expect(() => graph.add("x", { links: ["0", "y"] })).toThrow('no part "y"');
  expect(() => graph.add("0")).toThrow("already");
  expect(() => graph.restore([{ id: "a", anchored: true, links: ["b"] }])).toThrow('no part "b"');
  expect(graph.snapshot()).toEqual(before);
});
