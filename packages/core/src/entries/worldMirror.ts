export { createWorldMirror, pullWorld, type WorldMirror } from "../net/worldMirror.js";
