import { useGameContext, useGameStore } from "@jgengine/react";
import { ModelMesh } from "@jgengine/shell";
import { useFrame } from "@react-three/fiber";
import { type ReactNode, useRef } from "react";
import type { Mesh } from "three";
import { facingOf, siteProblem, suggestSite } from "../../rules/building.js";
import { BUILDINGS, type BuildingKind, footprintOf } from "../../rules/catalog.js";
import { shortfall } from "../../rules/purse.js";
import { heightAt } from "../../rules/terrain.js";
import { useBlueprint } from "../blueprint.js";
import { workTarget } from "../hud/actions.js";
import { buildingModels } from "./buildingModels.js";

/** Shows in the scene what E would do: a ghost of the chosen building, or a ring around what is in reach. */
export function Markers(): ReactNode {
  const [kind] = useBlueprint();
  return kind ? <Ghost key={kind} kind={kind} /> : <TargetRing />;
}

function Ghost({ kind }: { readonly kind: BuildingKind }): ReactNode {
  const ctx = useGameContext();
  const mesh = useRef<Mesh>(null);
  const isRefused = useGameStore(() =>
    Boolean(shortfall(ctx, BUILDINGS[kind].cost) ?? siteProblem(ctx, kind, suggestSite(ctx, kind))),
  );
  useFrame((_, seconds) => {
    if (!mesh.current) return;
    const { x, z } = suggestSite(ctx, kind);
    const { position, rotation, visible } = mesh.current;
    // The site moves in ticks, and the ghost glides after it.
    position.lerp({ x, y: heightAt(x, z), z }, visible ? 1 - Math.exp(-18 * seconds) : 1);
    rotation.y = facingOf(ctx, { x, z });
    mesh.current.visible = true;
  });
  return (
    <ModelMesh ref={mesh} model={buildingModels[kind]} castShadow={false} visible={false}>
      <meshLambertMaterial color={isRefused ? "#ff6a5a" : "#d8f6ff"} flatShading transparent opacity={0.65} />
    </ModelMesh>
  );
}

function TargetRing(): ReactNode {
  const target = useGameStore(workTarget);
  if (!target) return null;
  const [x, y, z] = target.position;
  return (
    <mesh position={[x, y + 0.15, z]} rotation-x={-Math.PI / 2} scale={footprintOf(target.catalogId) + 0.2}>
      <ringGeometry args={[0.9, 1, 32]} />
      <meshBasicMaterial color="#fffbe0" transparent opacity={0.85} />
    </mesh>
  );
}
