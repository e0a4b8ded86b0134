import { useGameContext } from "@jgengine/react";
import { useFrame, useThree } from "@react-three/fiber";
import { useEffect, useRef } from "react";
import type { CartridgeRuntime } from "../runtime.js";
import type { CartridgeSpec } from "../spec.js";
import { createWeaponMeshes, type WeaponMeshes } from "./createWeaponMeshes.js";

/** Draws a run's bolts, blades and rings, with no render after its first. */
export function WeaponFx({ spec, cart }: { readonly spec: CartridgeSpec; readonly cart: CartridgeRuntime }): null {
  const ctx = useGameContext();
  const scene = useThree((state) => state.scene);
  const meshes = useRef<WeaponMeshes>(null);
  useEffect(() => {
    const made = createWeaponMeshes(spec, ctx, cart.run(ctx));
    meshes.current = made;
    scene.add(made.group);
    return made.dispose;
  }, [spec, cart, ctx, scene]);
  useFrame(() => meshes.current?.update());
  return null;
}
