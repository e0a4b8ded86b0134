import { createRequire } from "node:module";
import { resolve } from "node:path";
import { jgengineTables } from "../../../packages/convex/dist/tables/jgengineTables.js";
import { convexTest } from "../../../packages/convex/node_modules/convex-test/dist/index.js";

type Doc = Record<string, unknown> & { _id: string };

/** Calls functions by their names, such as `runtime:getServer`. */
type Caller = Record<"query" | "mutation", (name: string, args: unknown) => Promise<unknown>>;

/** The part of convex-test that is used here, for tables and functions that are named by text. */
interface Backend {
  withIdentity(identity: { subject: string }): Caller;
  run<T>(work: (ctx: { db: Database }) => Promise<T>): Promise<T>;
}

interface Database {
  query(table: string): { collect(): Promise<Doc[]> };
  patch(id: string, fields: object): Promise<void>;
}

/** A deployment in this process. */
interface Deployment {
  as(userId: string): Caller;
  /** Changes the JSON in a field of a table's first document. */
  edit(table: string, field: string, change: (json: string) => string): Promise<void>;
}

const { defineSchema } = createRequire(resolve("packages/convex/package.json"))("convex/server");
const schema = defineSchema(jgengineTables());

/** `modules` maps a file of `convex/` to its exports. */
export function deploy(modules: Record<string, object>): Deployment {
  const files = Object.entries({ "_generated/api": {}, ...modules }).map(([name, all]) => [
    `./${name}.js`,
    async () => all,
  ]);
  const backend = convexTest(schema, Object.fromEntries(files)) as unknown as Backend;
  return {
    as: (subject) => backend.withIdentity({ subject }),
    edit: (table, field, change) =>
      backend.run(async ({ db }) => {
        const [doc] = await db.query(table).collect();
        const old = doc[field] as string | { json: string };
        await db.patch(doc._id, {
          [field]: typeof old === "string" ? change(old) : { ...old, json: change(old.json) },
        });
      }),
  };
}
