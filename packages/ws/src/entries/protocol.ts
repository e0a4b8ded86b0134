export type { WsClientMessage, WsServerMessage } from "@jgengine/core/host";
