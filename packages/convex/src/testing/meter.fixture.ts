// Counts what functions read and write, by listening to the calls that they make to convex-test's database.
import { compareValues, getDocumentSize, jsonToConvex } from "convex/values";
import { jgengineTables } from "../tables/jgengineTables.js";

export interface Usage {
  documentsRead: number;
  bytesRead: number;
  documentsWritten: number;
  bytesWritten: number;
  queries: number;
  /** The tables of the documents that were read, and written, each once and sorted. */
  tablesRead: string[];
  tablesWritten: string[];
  readIds: Set<string>;
  /** Whole ranges count, though Convex would stop at the last document that was taken. */
  ranges: { table: string; range: { type: string; fieldPath: string; value: unknown }[] }[];
  writes: { table: string; id: string; before: object | null; after: object | null }[];
}

const TABLES = Object.keys(jgengineTables());

/** Meters all that runs until `work` resolves. A harness must exist already. Watched queries count too. */
export async function meter<T>(work: () => Promise<T>): Promise<Usage & { result: T }> {
  const real = globalThis.Convex;
  const usage: Usage = {
    ...{ documentsRead: 0, bytesRead: 0, documentsWritten: 0, bytesWritten: 0, queries: 0 },
    ...{ tablesRead: [], tablesWritten: [], readIds: new Set(), ranges: [], writes: [] },
  };
  const tableOf = (id) =>
    TABLES.find(
      (table) => JSON.parse(real.syscall("1.0/db/normalizeId", JSON.stringify({ table, idString: id }))).id,
    ) ?? "other";
  const peek = async (id) => jsonToConvex(JSON.parse(await real.asyncSyscall("1.0/get", JSON.stringify({ id }))));
  function noteRead(json) {
    if (!json) return;
    usage.documentsRead++;
    usage.bytesRead += getDocumentSize(jsonToConvex(json));
    usage.readIds.add(json._id);
    usage.tablesRead = [...new Set([...usage.tablesRead, tableOf(json._id)])].sort();
  }
  function noteRange({ source }) {
    usage.queries++;
    usage.ranges.push({ table: source.tableName ?? source.indexName.split(".")[0], range: source.range ?? [] });
  }
  globalThis.Convex = {
    jsSyscall: (op, args) => real.jsSyscall(op, args),
    syscall(op, text) {
      if (op === "1.0/queryStream") noteRange(JSON.parse(text).query);
      return real.syscall(op, text);
    },
    async asyncSyscall(op, text) {
      const args = JSON.parse(text);
      const isChange = ["1.0/shallowMerge", "1.0/replace", "1.0/remove"].includes(op);
      const before = isChange ? await peek(args.id) : null;
      const answer = await real.asyncSyscall(op, text);
      const result = JSON.parse(answer);
      if (op === "1.0/get") {
        usage.queries++;
        usage.readIds.add(args.id);
        noteRead(result);
      } else if (op === "1.0/queryStreamNext") noteRead(result.value);
      else if (op === "1.0/queryPage") {
        noteRange(args.query);
        result.page.forEach(noteRead);
      } else if (isChange || op === "1.0/insert") {
        const id = args.id ?? result._id;
        const after = await peek(id);
        usage.documentsWritten++;
        usage.bytesWritten += after ? getDocumentSize(after) : 0;
        usage.writes.push({ table: tableOf(id), id, before, after });
        usage.tablesWritten = [...new Set([...usage.tablesWritten, tableOf(id)])].sort();
      }
      return answer;
    },
  };
  try {
    const result = await work();
    return { ...usage, result };
  } finally {
    globalThis.Convex = real;
  }
}

/** The figures of a usage, for comparing two. */
export function costOf({ documentsRead, bytesRead, documentsWritten, bytesWritten, queries }: Usage) {
  return { documentsRead, bytesRead, documentsWritten, bytesWritten, queries };
}

/** The tables in which `writer` wrote a document that `reader` read, or one in a range that it read. */
export function conflicts(writer: Usage, reader: Usage): string[] {
  const hits = writer.writes.filter(
    ({ table, id, before, after }) =>
      reader.readIds.has(id) ||
      reader.ranges.some((read) => read.table === table && [before, after].some((doc) => isInRange(doc, read.range))),
  );
  return [...new Set(hits.map(({ table }) => table))].sort();
}

function isInRange(doc, range): boolean {
  if (!doc) return false;
  return range.every(({ type, fieldPath, value }) => {
    const bound = value?.$undefined === null ? undefined : jsonToConvex(value);
    const order = compareValues(doc[fieldPath], bound);
    return { Eq: order === 0, Gt: order > 0, Gte: order >= 0, Lt: order < 0, Lte: order <= 0 }[type];
  });
}
