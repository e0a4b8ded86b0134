export { createHostedGameServerFunctions } from "./hosted/createHostedGameServerFunctions.js";
export { type HostedGameConfig, type HostedGameServerOptions, JG_HOSTED_TICK_MS } from "./hosted/hostedGames.js";
export type { HostedWorldInvocation, HostedWorldOutcome } from "./hosted/invokeWorld.js";
