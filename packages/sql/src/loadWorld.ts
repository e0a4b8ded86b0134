import { FAR_PREFIX } from "@jgengine/core/internal";
import {
  decodeValue,
  type HostedWorldRecord,
  type StoredRow,
  snapshotOfRows,
} from "@jgengine/core/runtime/hostedWorldStore";
import type { Database } from "./createDatabase.js";
import { MIGRATIONS } from "./migrations.js";
import type { WorldKey } from "./worldKey.js";

// One statement sees one snapshot of the database. Its first row is a summary, and the world's rows follow in order.
const LOAD = `
SELECT id, data, summary FROM (
  SELECT -1 AS entry, 0 AS n, NULL::bytea AS id, NULL::bytea AS data, json_build_object(
    'version', (SELECT max(version) FROM jgengine_schema),
    'revision', w.revision,
    'isSound', CASE WHEN w.revision IS NULL THEN pieces.count = 0 ELSE pieces.checksum = w.checksum END
  )::text AS summary
  FROM (
    SELECT count(*), coalesce(sum(checksum), 0) AS checksum FROM (
      SELECT jgengine_checksum(r) FROM jgengine_rows r WHERE world = $1
      UNION ALL SELECT jgengine_checksum(j) FROM jgengine_journal j WHERE world = $1
    ) piece (checksum)
  ) pieces LEFT JOIN jgengine_worlds w ON world = $1
  UNION ALL SELECT 0, 0, id, data, NULL FROM jgengine_rows WHERE world = $1 AND ($2 OR chunk NOT LIKE '${FAR_PREFIX}%')
  UNION ALL SELECT entry, n, r.id, r.data, NULL
    FROM jgengine_journal j, unnest(j.chunks, j.ids, j.data) WITH ORDINALITY r(chunk, id, data, n)
    WHERE world = $1 AND ($2 OR r.chunk NOT LIKE '${FAR_PREFIX}%')
) loaded ORDER BY entry, n`;

const READ_CHUNK = `
SELECT data FROM (
  SELECT 0 AS entry, 0 AS n, data FROM jgengine_rows WHERE world = $1 AND chunk = $2
  UNION ALL SELECT entry, n, j.data[n] FROM jgengine_journal j, unnest(array_positions(j.chunks, $2)) n WHERE world = $1
) found ORDER BY entry DESC, n DESC LIMIT 1`;

interface LoadedRow {
  readonly id: Uint8Array;
  readonly data: Uint8Array | null;
  readonly summary: string;
}

interface Summary {
  readonly version: number | null;
  readonly revision: number | null;
  readonly isSound: boolean;
}

/** Reads one consistent cut of a world, and takes no lock. It rejects if any piece is changed or missing. */
export async function loadWorld(
  database: Database,
  world: WorldKey,
  withFarChunks = true,
): Promise<HostedWorldRecord | null> {
  const action = `load ${world.label}`;
  const [first, ...rows] = await database<LoadedRow>(action, LOAD, [world.id, withFarChunks]);
  const { version, revision, isSound }: Summary = JSON.parse(first.summary);
  // Every version so far keeps live worlds alike, so a tool that only reads need not upgrade the schema.
  if (version === null || version > MIGRATIONS.length) {
    throw new Error(
      `Cannot ${action}: the schema has version ${version}, and this release reads up to ${MIGRATIONS.length}.`,
    );
  }
  if (!isSound) {
    throw new Error(
      `Cannot ${action}: it is damaged, with rows that are changed or missing. Restore it from a backup.`,
    );
  }
  return revision === null ? null : { revision, snapshot: snapshotOfRows(decodeRows(action, rows)) };
}

/** The value of a far chunk's row. The load before it has checked the checksums. */
export async function readFarChunk(database: Database, world: WorldKey, chunkKey: string): Promise<unknown> {
  const params = [world.id, FAR_PREFIX + chunkKey];
  const [row] = await database<Pick<LoadedRow, "data">>(`read a chunk of ${world.label}`, READ_CHUNK, params);
  return row?.data ? decodeValue(row.data) : undefined;
}

function* decodeRows(action: string, rows: readonly LoadedRow[]): Generator<StoredRow> {
  for (const { id, data } of rows) {
    const names = decodeValue(id);
    const [table, key]: unknown[] = Array.isArray(names) ? names : [];
    if (typeof table !== "string" || typeof key !== "string") {
      throw new Error(`Cannot ${action}: the id of a row is damaged. Restore it from a backup.`);
    }
    yield { table, key, chunk: "", value: data === null ? undefined : decodeValue(data) };
  }
}
