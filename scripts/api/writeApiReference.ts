import { join } from "node:path";
import { readWorkspaces, root } from "../workspace.js";
import { API_REFERENCE_PATH, apiReference } from "./apiReference.js";

const { markdown, undocumented } = apiReference(readWorkspaces("packages/*"));
await Bun.write(join(root, API_REFERENCE_PATH), markdown);
console.log(`Wrote ${API_REFERENCE_PATH}`);
for (const name of undocumented) console.error(`${name} has no doc comment`);
if (undocumented.length > 0) process.exitCode = 1;
