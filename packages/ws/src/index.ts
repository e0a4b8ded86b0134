export { type ConnectedWorld, type ConnectWorldOptions, connectWorld } from "./client/connectWorld.js";
export * from "./client/createWsBackend.js";
export * from "./createWorldGameHost.js";
export * from "./entries/hostRouter.js";
export type * from "./pipe.js";
export type * from "./protocol.js";
