// Scenery that never moves is kept as rows of numbers for each batch that it appears in. When what is shown changes, each
// batch copies the rows of all that is shown into its buffers, so a batch is one draw call for each of its pieces.

import type { Vec3 } from "@jgengine/core";
import { Color, Group, InstancedBufferAttribute, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Piece } from "../../models/instancedDrawer.js";
import type { ModelPart } from "../../render/model.js";
import { modelGeometry, modelMaterial } from "../../render/modelGeometry.js";

/** The attributes that an instance can have, and the numbers in each. */
const SIZES = { instanceMatrix: 16, instanceColor: 3, facade: 4 };
type Column = keyof typeof SIZES;
type Packed = Record<Column, Float32Array>;

/** Where an instance is. Its `scale` defaults to 1. */
export interface Placement {
  readonly position: Vec3;
  readonly rotationY: number;
  readonly scale?: Vec3;
}

/** The instances of one thing, such as a building. Add them all before it is shown. */
export class Rows {
  private readonly byBatch = new Map<Batch, Record<Column, number[]>>();
  private packed: Map<Batch, Packed> | undefined;

  add(batch: Batch, { position, rotationY, scale }: Placement, color = "#fff", facade: readonly number[] = []): this {
    const columns = this.byBatch.get(batch) ?? { instanceMatrix: [], instanceColor: [], facade: [] };
    this.byBatch.set(batch, columns);
    matrix.makeRotationY(rotationY).setPosition(...position);
    if (scale) matrix.scale(vector.set(...scale));
    matrix.toArray(columns.instanceMatrix, columns.instanceMatrix.length);
    tint.set(color).toArray(columns.instanceColor, columns.instanceColor.length);
    columns.facade.push(...facade);
    return this;
  }

  /** Its rows in a batch, in arrays that are quick to copy. */
  in(batch: Batch): Packed | undefined {
    if (!this.packed) {
      this.packed = new Map();
      for (const [key, columns] of this.byBatch) {
        const entries = Object.entries(columns).map(([column, values]) => [column, new Float32Array(values)]);
        this.packed.set(key, Object.fromEntries(entries));
      }
      this.byBatch.clear();
    }
    return this.packed.get(batch);
  }
}

/** Draws all instances of one model. It owns the pieces. */
export class Batch {
  readonly object = new Group();
  private meshes: InstancedMesh[] = [];
  private attributes: Partial<Record<Column, InstancedBufferAttribute>> = {};
  private capacity = 0;

  constructor(
    name: string,
    private readonly pieces: readonly Piece[],
    private readonly columns: readonly Column[] = ["instanceMatrix", "instanceColor"],
  ) {
    this.object.name = name;
  }

  show(things: readonly Rows[]): void {
    const own = things.map((rows) => rows.in(this)).filter((rows) => rows !== undefined);
    const count = own.reduce((sum, { instanceMatrix }) => sum + instanceMatrix.length / 16, 0);
    if (count > this.capacity) this.grow(Math.ceil(1.5 * count));
    for (const mesh of this.meshes) Object.assign(mesh, { count, visible: count > 0 });
    if (count === 0) return;
    for (const column of this.columns) {
      const attribute = this.attributes[column] as InstancedBufferAttribute;
      let length = 0;
      for (const rows of own) {
        attribute.array.set(rows[column], length);
        length += rows[column].length;
      }
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, length);
      attribute.needsUpdate = true;
    }
  }

  dispose(): void {
    this.freeBuffers();
    for (const { material } of this.pieces) material.dispose();
  }

  private freeBuffers(): void {
    for (const mesh of this.meshes) mesh.removeFromParent().dispose();
    for (const { geometry } of this.pieces) geometry.dispose();
  }

  private grow(capacity: number): void {
    this.freeBuffers();
    this.capacity = capacity;
    for (const column of this.columns)
      this.attributes[column] = new InstancedBufferAttribute(new Float32Array(capacity * SIZES[column]), SIZES[column]);
    const { facade, ...own } = this.attributes;
    const settings = { ...own, castShadow: true, receiveShadow: true, frustumCulled: false };
    this.meshes = this.pieces.map(({ geometry, material }) => {
      if (facade) geometry.setAttribute("facade", facade);
      return Object.assign(new InstancedMesh(geometry, material, 0), settings);
    });
    this.object.add(...this.meshes);
  }
}

/** A model of parts, as one piece. */
export function pieceOf(parts: readonly ModelPart[]): Piece {
  return { geometry: modelGeometry({ parts }), material: modelMaterial() };
}

/** A white shape of one metre each way, about its middle. */
export function unitPiece(shape: ModelPart["shape"], glow = false): Piece {
  return pieceOf([{ shape, size: [1, 1, 1], position: [0, 0, 0], color: "#fff", glow }]);
}

const matrix = new Matrix4();
const vector = new Vector3();
const tint = new Color();
