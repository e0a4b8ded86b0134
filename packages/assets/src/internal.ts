// What our own packages share. It is not supported: any release may change it.

export { checkSkipNodes, trianglesOf } from "./gltf/trianglesOf.js";
