import { serveTargets } from "./serveTargets.js";
import { TARGETS } from "./targets.js";

await serveTargets(TARGETS);
