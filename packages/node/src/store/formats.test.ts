import { test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expectFormatRecords } from "../../../../scripts/testing/formatRecords.fixture.js";
import { expectFormatStore } from "../../../../scripts/testing/formatWorld.fixture.js";
import { fileWorldPersistence } from "./fileWorldPersistence.js";
import { useScratch } from "./worlds.fixture.js";

const { folder, closing } = useScratch();

test("a checkpoint and journal of format 1 open", async () => {
  const dir = folder();
  cpSync(join(import.meta.dir, "formats"), dir, { recursive: true });
  await expectFormatStore(closing(fileWorldPersistence(dir)).store({ gameId: "formats", serverId: "v1" }));
});

test("records of format 1 open", async () => {
  const dir = folder();
  cpSync(join(import.meta.dir, "formats"), dir, { recursive: true });
  await expectFormatRecords(closing(fileWorldPersistence(dir)).records);
});
