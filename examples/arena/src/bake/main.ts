import { writeFileSync } from "node:fs";
import { bakeLevel } from "./bakeLevel.js";

const source = `// Written by \`npm run bake\`.\nexport const NAV_DATA: string =\n  '${await bakeLevel()}';\n`;
writeFileSync(new URL("../../src/rules/navData.ts", import.meta.url), source);
