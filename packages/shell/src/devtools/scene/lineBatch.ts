import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments, type Vector3Like } from "three";

/** Coloured lines in one draw call. They show through what is in front of them, and no ray meets them. */
export class LineBatch {
  readonly object: LineSegments<BufferGeometry, LineBasicMaterial>;
  /** The draw calls that it has made since this was last set to 0. */
  calls = 0;
  /** Whether the renderer holds its geometry. */
  isUploaded = false;
  private positions: number[] = [];
  private colors: number[] = [];
  private readonly color = new Color();

  constructor(name: string) {
    const look = { vertexColors: true, depthTest: false, depthWrite: false, transparent: true, fog: false };
    this.object = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ ...look, toneMapped: false }));
    Object.assign(this.object, { name, frustumCulled: false, renderOrder: 1e6, visible: false, raycast() {} });
    this.object.onAfterRender = () => {
      this.calls++;
      this.isUploaded = true;
    };
  }

  /** Adds one end of a line. */
  add({ x, y, z }: Vector3Like, color: number): void {
    const { r, g, b } = this.color.setHex(color);
    this.positions.push(x, y, z);
    this.colors.push(r, g, b);
  }

  /** Shows what was added since the last call, in place of what it showed. */
  finish(): void {
    const { geometry } = this.object;
    const { length } = this.positions;
    if (length > (geometry.attributes.position?.array.length ?? 0)) {
      geometry.dispose();
      this.isUploaded = false;
      for (const name of ["position", "color"])
        geometry.setAttribute(name, new BufferAttribute(new Float32Array(2 * length), 3));
    }
    for (const [name, values] of length > 0 ? Object.entries({ position: this.positions, color: this.colors }) : []) {
      (geometry.attributes[name] as BufferAttribute).set(values).needsUpdate = true;
    }
    geometry.setDrawRange(0, length / 3);
    this.object.visible = length > 0;
    [this.positions, this.colors] = [[], []];
  }

  dispose(): void {
    this.object.geometry.dispose();
    this.object.material.dispose();
  }
}
