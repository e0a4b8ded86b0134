import type { SceneBake } from "@jgengine/core/scene";
import { BufferGeometry, Group, LineSegments, Mesh, type Object3D, Vector3 } from "three";
import type { EditorStore } from "../editorStore.js";
import { COLORS, fillMaterial, lineMaterial, SIGN_ORDER, setPoints, shared } from "./signParts.js";

/** A baked mesh only follows the ground roughly, so it is drawn this many metres over it. */
const LIFT = 0.12;

/** Draws the bake that the store's `shownBake` names: its surface, the edges of its polygons, and its links. */
export function createBakePreview(store: EditorStore): { object: Object3D; update(): void; dispose(): void } {
  const surface = new Mesh(new BufferGeometry(), fillMaterial(COLORS.navmesh, 0.45));
  const edgeMaterial = shared("navmesh edges", () =>
    Object.assign(lineMaterial("#0b3d91").clone(), { depthTest: true }),
  );
  const edges = new LineSegments(new BufferGeometry(), edgeMaterial);
  const links = new LineSegments(new BufferGeometry(), lineMaterial(COLORS.lights));
  const parts = [surface, edges, links];
  for (const [at, part] of parts.entries())
    Object.assign(part, { renderOrder: SIGN_ORDER - 3 + at, frustumCulled: false });
  const object = Object.assign(new Group().add(...parts), { name: "navmesh", visible: false });
  object.position.y = LIFT;
  let shown: SceneBake | undefined;

  function show({ vertices, polygons, surfaces, links: ways = [] }: SceneBake["mesh"]): void {
    const pointOf = (index: number): Vector3 => new Vector3().fromArray(vertices, 3 * index);
    const fanOf = (corners: readonly number[]): number[] =>
      corners.slice(2).flatMap((corner, at) => [corners[0], corners[at + 1], corner]);
    const triangles = polygons.flatMap((corners, at) => (surfaces?.[at]?.length ? surfaces[at] : fanOf(corners)));
    const sides = polygons.flatMap((corners) =>
      corners.flatMap((corner, at) => [corners.at(at - 1) ?? corner, corner]),
    );
    setPoints(surface.geometry, triangles.map(pointOf));
    setPoints(edges.geometry, sides.map(pointOf));
    setPoints(
      links.geometry,
      ways.flatMap(({ from, to }) => [new Vector3(...from), new Vector3(...to)]),
    );
  }

  return {
    object,
    update() {
      const { shownBake } = store.get();
      const bake = shownBake === null ? undefined : store.session.section("bakes").find(({ id }) => id === shownBake);
      if (bake && bake !== shown) show(bake.mesh);
      shown = bake;
      object.visible = bake !== undefined;
    },
    dispose() {
      for (const { geometry } of parts) geometry.dispose();
    },
  };
}
