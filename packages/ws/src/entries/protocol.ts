import type { JoinServerResult, SessionListing, WsServerMessage } from "@jgengine/core/host";
import type { TransportRunCommandResult } from "@jgengine/core/runtime/transport";

export type { WsClientMessage, WsServerMessage, WsVoiceParticipant } from "@jgengine/core/host";

/** A host's news of something that a client follows. */
export type WsUpdateMessage = Extract<WsServerMessage, { t: "update" }>;
/** The kinds of thing that a client can follow. */
export type WsChannel = WsUpdateMessage["channel"];
/** The `result` of the reply to `join`. */
export type WsJoinResult = JoinServerResult;
/** The `result` of the reply to `joinByCode`: null if no room has the code. */
export type WsJoinByCodeResult = JoinServerResult | null;
/** The `result` of the reply to `browse`. */
export type WsBrowseResult = SessionListing[];
/** What a command comes to. */
export type WsRunCommandResult = TransportRunCommandResult;
