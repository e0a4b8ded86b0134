import type { GLTF } from "@gltf-transform/core";

/**
 * Throws at what would make the library run for ever or fill the memory. `bytes` is how much data the model came with,
 * or Infinity if that is compressed.
 */
export function checkStructure({ nodes = [], scenes = [], accessors = [] }: GLTF.IGLTF, bytes: number): void {
  for (const [at, scene] of scenes.entries()) checkOnce(`scene ${at}`, scene.nodes);
  for (const [at, node] of nodes.entries()) checkOnce(`node ${at}`, node.children);
  checkTree(nodes);
  for (const [at, { count, sparse }] of accessors.entries()) {
    const most = Math.max(count, sparse?.count ?? 0);
    if (most > bytes) throw new Error(`accessor ${at} has ${most} elements, but there are only ${bytes} bytes of data`);
  }
}

/** Drops the scenes that are not drawn. The library's time is quadratic in the number of scenes that share a node. */
export function keepDefaultScene(json: GLTF.IGLTF): void {
  const scene = json.scenes?.[json.scene ?? 0] ?? json.scenes?.[0];
  Object.assign(json, { scene: undefined, scenes: scene ? [scene] : [] });
}

function checkOnce(owner: string, nodes: readonly number[] = []): void {
  if (new Set(nodes).size < nodes.length) throw new Error(`${owner} lists a node twice`);
}

function checkTree(nodes: readonly GLTF.INode[]): void {
  const parents = new Map(nodes.flatMap(({ children = [] }, parent) => children.map((child) => [child, parent])));
  /** For each node, the walk that first came to it. */
  const walks = new Map<number, number>();
  for (const start of parents.keys()) {
    if (walks.has(start)) continue;
    let at: number | undefined = start;
    for (; at !== undefined && !walks.has(at); at = parents.get(at)) walks.set(at, start);
    if (at !== undefined && walks.get(at) === start) throw new Error(`node ${at} is its own ancestor`);
  }
}
