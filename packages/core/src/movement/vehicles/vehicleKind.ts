// A vehicle carries the code that binds it to a world, so a game with a backend and no vehicles bundles only this.

import type { EntityBody } from "../../state/sceneTypes.js";

/** The key under which a vehicle carries what a world needs of it. */
export const VEHICLE: unique symbol = Symbol.for("jgengine.vehicle");

/** What `createVehicleBody` gives, as far as `physics.vehicles` needs it. */
export interface VehicleKind {
  readonly [VEHICLE]: { readonly build: unknown; readonly body: EntityBody; readonly bind: unknown };
}

/** Gives `physics.vehicles` by kind of entity, and throws if one is no vehicle. */
export function vehicleKinds(
  given: Readonly<Record<string, VehicleKind>> = {},
): Map<string, VehicleKind[typeof VEHICLE]> {
  return new Map(
    Object.entries(given).map(([kind, vehicle]) => {
      if (VEHICLE in Object(vehicle)) return [kind, vehicle[VEHICLE]];
      throw new TypeError(`physics.vehicles[${JSON.stringify(kind)}] must come from createVehicleBody().`);
    }),
  );
}
