import type * as Standard from "@dimforge/rapier3d-compat";

/** Rapier's module. Its three builds have one interface. */
export type Rapier = typeof Standard;

/** The module of a `-compat` build of Rapier 3D, version 0.21. */
export interface RapierBuild {
  init(): Promise<void>;
  version(): string;
}

// A second `init` that overlapped the first would replace the memory under every world.
const starts = new WeakMap<object, Promise<void>>();

/** Gives a build whose WebAssembly is running. The standard one is fetched only if no other is given. */
export async function loadRapier(given: RapierBuild | Promise<RapierBuild> | undefined): Promise<Rapier> {
  const rapier = (await (given ?? import("@dimforge/rapier3d-compat"))) as Partial<Rapier> | null;
  if (typeof rapier?.init !== "function" || !rapier.World || !rapier.Heightfield || !rapier.SphericalImpulseJoint) {
    throw new TypeError(
      'rapier must be a -compat build of Rapier 3D, such as import("@dimforge/rapier3d-simd-compat").',
    );
  }
  const { World } = rapier;
  const start = starts.get(World) ?? rapier.init();
  starts.set(World, start);
  await start.catch((error: unknown) => {
    starts.delete(World);
    throw error;
  });
  const version = rapier.version?.();
  if (!version?.startsWith("0.21.")) throw new TypeError(`rapier must be version 0.21, not ${version}.`);
  return rapier as Rapier;
}
