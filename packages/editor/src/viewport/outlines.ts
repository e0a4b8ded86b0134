import { BufferGeometry, LineSegments, Vector3 } from "three";
import type { PlacedBox } from "../tools/tool.js";
import { lineMaterial, SIGN_ORDER, setPoints } from "./signParts.js";

/** The ends of a box's edges. A corner's bits say on which axes it is at the far side. */
const EDGE_ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

/** The edges of any number of boxes, in one call. Its owner disposes of its geometry. */
export class Outlines extends LineSegments {
  constructor(color: string) {
    super(new BufferGeometry(), lineMaterial(color));
    Object.assign(this, { renderOrder: SIGN_ORDER, frustumCulled: false, visible: false });
  }

  around(boxes: readonly PlacedBox[]): void {
    const points = boxes.flatMap(({ bounds: { min, max }, matrix }) =>
      EDGE_ENDS.map((bits) =>
        new Vector3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z).applyMatrix4(matrix),
      ),
    );
    this.visible = boxes.length > 0;
    setPoints(this.geometry, points);
  }
}
