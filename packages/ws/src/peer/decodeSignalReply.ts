import type { SignalServerMessage } from "@jgengine/core/host";

/** What a signalling endpoint said, or undefined if that is none of its messages. */
export function decodeSignalReply(json: string): SignalServerMessage | undefined {
  try {
    const message: SignalServerMessage = JSON.parse(json);
    return hasItsFields(message) ? message : undefined;
  } catch {
    return undefined;
  }
}

function hasItsFields(message: SignalServerMessage): boolean {
  switch (message.t) {
    case "hosting":
      return typeof message.code === "string";
    case "found":
      return typeof message.hostId === "string";
    case "signal":
      return typeof message.data === "string" && (message.guest === undefined || Number.isSafeInteger(message.guest));
    case "refused":
      return typeof message.reason === "string" && ["string", "undefined"].includes(typeof message.detail);
    default:
      return false;
  }
}
