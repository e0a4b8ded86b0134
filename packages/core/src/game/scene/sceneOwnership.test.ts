import { expect, test } from "bun:test";
import { SCENE_OWNERSHIP_MANIFEST_VERSION } from "../../entries/authoring.js";
import {
  auditManifest,
  classifyOwnership,
  collectOwnershipDiagnostics,
  isSceneOwnershipManifest,
  ownershipKey,
} from "./sceneOwnership.js";

const authored = { kind: "authored", documentId: "well" };
const generated = { kind: "generated", sourceDocumentId: "fence", instanceId: "post-2" };
const runtime = { kind: "runtime", providerId: "town", instanceId: "building-3" };
const transient = { kind: "transient", providerId: "bows", instanceId: "arrow" };
const capabilities = { bake: true };
const manifest = (...declarations) => ({ version: 1, declarations });

test("each origin gets its verdict", () => {
  expect(classifyOwnership({ provenance: authored })).toEqual({
    decision: "expose",
    editable: true,
    editTarget: "well",
  });
  expect(classifyOwnership({ provenance: generated })).toEqual({
    decision: "expose",
    editable: false,
    editTarget: "fence",
  });
  expect(classifyOwnership({ provenance: runtime, capabilities })).toEqual({ decision: "bake", editable: false });
  expect(classifyOwnership({ provenance: transient, capabilities, reason: "In flight" })).toEqual({
    decision: "reject",
    editable: false,
  });
});

test("an audit names what is outside the document without a reason, in order", () => {
  const found = auditManifest(
    manifest(
      { provenance: transient, capabilities },
      { provenance: authored },
      { provenance: runtime, reason: "Endless" },
      { provenance: runtime, reason: " " },
    ),
  );
  expect(found.map(({ key }) => key)).toEqual(["transient:bows/arrow", "runtime:town/building-3"]);
  expect(collectOwnershipDiagnostics(new Map([["hall", { provenance: runtime }]]))).toEqual([
    { key: "hall", provenance: runtime, message: expect.stringContaining("give a reason") },
  ]);
  expect(() => auditManifest({ ...manifest(), version: 2 })).toThrow("version: 1");
  expect(() => auditManifest(manifest({ provenance: { kind: "runtime" } }))).toThrow("providerId, instanceId");
});

test("a slash in an id does not give two objects one key", () => {
  const key = (providerId, instanceId) => ownershipKey({ kind: "runtime", providerId, instanceId });
  expect(new Set([key("a/b", "c"), key("a", "b/c"), key("a%2Fb", "c")]).size).toBe(3);
});

test("a manifest is told by its form alone", () => {
  expect(
    isSceneOwnershipManifest(
      manifest(...[authored, generated, runtime, transient].map((provenance) => ({ provenance }))),
    ),
  ).toBe(true);
  const declarations = [
    null,
    {},
    { provenance: { kind: "constructor" } },
    { provenance: { ...runtime, instanceId: 3 } },
    { provenance: runtime, reason: 1 },
    { provenance: runtime, capabilities: { bake: "no" } },
  ];
  const others = [null, [], { version: 1 }, { ...manifest(), version: 2 }, ...declarations.map((one) => manifest(one))];
  expect(others.filter(isSceneOwnershipManifest)).toEqual([]);
});

test("only a manifest of this release's version is one", () => {
  const isRead = (step) =>
    isSceneOwnershipManifest({ version: SCENE_OWNERSHIP_MANIFEST_VERSION + step, declarations: [] });
  expect([-1, 0, 1].map(isRead)).toEqual([false, true, false]);
});
