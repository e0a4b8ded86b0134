import { withDevtools } from "@jgengine/shell/devtools";
import { playable as plain } from "./playable.js";

// Only `npm run dev` loads this file. F2 opens the scene editor, and F3 the devtools.
export { GameEditor as Host } from "@jgengine/editor";

// Each table that a `tuning.ts` exports gets controls.
const tuning = Object.assign({}, ...Object.values(import.meta.glob("../**/tuning.ts", { eager: true })));
export const playable = withDevtools(plain, { tuning });
