import { expect, test } from "bun:test";
import { runWorldStoreConformance } from "@jgengine/core/testing";
import { memoryWorldPersistence } from "./memoryWorldPersistence.js";

test("its stores pass the conformance suite", async () => {
  const persistence = memoryWorldPersistence();
  const { passed } = await runWorldStoreConformance((serverId) => persistence.store({ gameId: "game", serverId }));
  expect(passed).toContain("a write is stored when it resolves, not later or at close");
});
