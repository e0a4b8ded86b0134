import { withDevtools } from "@jgengine/shell/devtools";
import { playable as plain } from "./playable.js";

// Only `npm run dev` loads this file. F2 opens the scene editor, and F3 the devtools.
export { GameEditor as Host } from "@jgengine/editor";
export const playable = withDevtools(plain);
