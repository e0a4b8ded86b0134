import { join } from "node:path";
import { root } from "../workspace.js";
import { generatePages } from "./generatePages.js";

const { pages, problems } = generatePages(root);
for (const [path, text] of pages) await Bun.write(join(root, path), text);
console.log(`Wrote ${pages.size} pages: llms.txt, and the references under skills`);
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
