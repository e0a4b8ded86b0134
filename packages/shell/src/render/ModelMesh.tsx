import type { ThreeElements } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo } from "react";
import { checkModel } from "../models/checkModel.js";
import type { Model } from "./model.js";
import { modelGeometry, modelMaterial } from "./modelGeometry.js";

/** A mesh's props, and its model. Keep the model in a constant: a new one is built anew. */
export type ModelMeshProps = Omit<ThreeElements["mesh"], "geometry" | "material"> & {
  readonly model: Pick<Model, "parts" | "castShadow">;
};

/**
 * Draws a model's parts once, in `WorldOverlay`. A material given as a child takes the place of its own.
 * @capability Draw one model, such as a preview
 */
export function ModelMesh({ model, ...props }: ModelMeshProps): ReactNode {
  const geometry = useMemo(() => modelGeometry(checkModel("ModelMesh's model", model) as Model), [model]);
  const material = useMemo(modelMaterial, []);
  useEffect(() => () => geometry.dispose(), [geometry]);
  useEffect(() => () => material.dispose(), [material]);
  const castShadow = model.castShadow ?? true;
  return <mesh geometry={geometry} material={material} castShadow={castShadow} receiveShadow {...props} />;
}
