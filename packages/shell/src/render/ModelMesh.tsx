import { DEFAULT_VISIBILITY_SETTINGS } from "@jgengine/core/runtime/visibility";
import { useGame } from "@jgengine/react";
import { type ThreeElements, useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useContext, useEffect, useMemo, useRef } from "react";
import { Color, Group, type Material } from "three";
import { AssetCatalogContext } from "../models/assetCatalogContext.js";
import { AssetLoader } from "../models/assetLoader.js";
import { checkModel } from "../models/checkModel.js";
import { partsGeometry } from "../models/createDrawer.js";
import { dressMaterial } from "../models/dressMaterial.js";
import { stageOf } from "../models/stageOf.js";
import { InstanceBatch, type Placed } from "./instanceBatch.js";
import { InstanceView } from "./instanceView.js";
import type { Frame } from "./layer.js";
import { type AnyModel, type Model, type ModelChoice, shadowsOf } from "./model.js";
import { modelMaterial } from "./modelGeometry.js";

/** A mesh's props, and its model. Keep a model of parts in a constant: a new one is built anew. */
export type ModelMeshProps = Omit<ThreeElements["mesh"], "geometry" | "material"> & { readonly model: ModelChoice };

const UNCULLED = { ...DEFAULT_VISIBILITY_SETTINGS, culling: false };

/**
 * Draws a model once, in `WorldOverlay` or custom content, without its `bob`, `springSeconds` or `sizeVariation`. For parts
 * without maps, a material given as a child takes the place of its own.
 * @capability Draw one model, such as a preview
 */
export function ModelMesh({ model: choice, ...props }: ModelMeshProps): ReactNode {
  const assets = useContext(AssetCatalogContext);
  const model = useMemo(() => checkModel("ModelMesh's model", choice, assets), [choice, assets]);
  if ("parts" in model && !model.material?.maps) return <PartsMesh model={model} {...props} />;
  const own = shadowsOf(model);
  const { castShadow = own.castShadow, receiveShadow = own.receiveShadow } = props;
  const shadows = castShadow ? (receiveShadow ? "both" : "cast") : receiveShadow ? "receive" : "none";
  return (
    <mesh {...props}>
      <LoadedModel json={JSON.stringify({ ...model, shadows })} />
      {props.children}
    </mesh>
  );
}

function PartsMesh({ model, ...props }: ModelMeshProps & { readonly model: Model }): ReactNode {
  const geometry = useMemo(() => partsGeometry(model), [model]);
  // It outlasts a change of parts, since a new material would push out one that is given as a child.
  const style = JSON.stringify({ material: model.material, tint: model.tint });
  const material = useMemo(() => tintedMaterial(JSON.parse(style)), [style]);
  useEffect(() => () => geometry.dispose(), [geometry]);
  useEffect(() => () => material.dispose(), [material]);
  return <mesh geometry={geometry} material={material} {...shadowsOf(model)} {...props} />;
}

function tintedMaterial(style: Pick<Model, "material" | "tint">): Material {
  const material = dressMaterial(modelMaterial(style), style.material);
  material.color.multiply(new Color(style.tint ?? "#fff"));
  return material;
}

/** A batch of one. The model comes as JSON, so that an equal one written in place is not built again. */
function LoadedModel({ json }: { readonly json: string }): ReactNode {
  const { ctx } = useGame();
  const renderer = useThree((state) => state.gl);
  const parent = useMemo(() => new Group(), []);
  const draw = useRef<(frame: Frame) => void>(null);
  useEffect(() => {
    const model: AnyModel = JSON.parse(json);
    const assets = AssetLoader.retain(renderer);
    const batch = new InstanceBatch({ key: "", model }, { kind: "ModelMesh", seam: "overlay", ctx, assets, parent });
    const tint = model.tint === undefined ? undefined : new Color(model.tint);
    const only: Placed = { id: parent.uuid, pose: [0, 0, 0, 0, 0, 0], size: 1, tint };
    const view = new InstanceView();
    batch.everyone.add(only);
    batch.hasTints = tint !== undefined;
    draw.current = (frame) => {
      batch.begin(UNCULLED, 0);
      batch.add(only, view);
      batch.end(frame);
    };
    return () => {
      draw.current = null;
      batch.dispose();
      assets.release();
    };
  }, [json, ctx, renderer, parent]);
  useFrame(() => {
    const { frame } = stageOf(renderer);
    if (frame) draw.current?.(frame);
  });
  return <primitive object={parent} />;
}
