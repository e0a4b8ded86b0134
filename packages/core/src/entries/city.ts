export * from "../world/city/circuitSurfaces.js";
export { forecourtSurface } from "../world/city/forecourtSurface.js";
export * from "../world/city/generateCity.js";
export { generateStreets, streetHeightAt } from "../world/city/generateStreets.js";
export type { CitySignal, ParkedVehicle } from "../world/city/streetFurniture.js";
export * from "../world/city/streetSurfaces.js";
export type * from "../world/city/streetTypes.js";
export type { Surface } from "../world/city/surfaceBuilder.js";
