// What our own packages share. It is not supported: any release may change it.

export { checkStructure, keepDefaultScene } from "./gltf/checkStructure.js";
export { checkSkipNodes, trianglesOf } from "./gltf/trianglesOf.js";
