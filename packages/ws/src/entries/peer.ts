export * from "../peer/createPeerHost.js";
export type { PeerOptions } from "../peer/peerOptions.js";
export * from "../peer/peerPipe.js";
