import type { Refusal } from "@jgengine/core";
import type { SignalClientMessage, SignalServerMessage } from "@jgengine/core/host";
import { webSocketPipe } from "../socket/webSocketPipe.js";
import { decodeSignalReply } from "./decodeSignalReply.js";

/** What a signalling socket tells its owner. After `onEnd`, or its own `close`, it tells nothing more. */
export interface SignallingHandlers {
  onMessage(message: Exclude<SignalServerMessage, { t: "refused" }>): void;
  onEnd(refusal: Refusal): void;
}

/** A page's socket to a signalling endpoint. */
export interface Signalling {
  send(message: SignalClientMessage): void;
  close(): void;
}

const ANSWER_TIMEOUT_MS = 10_000;

/** Connects to a signalling endpoint, and opens with `request`. */
export function openSignalling(url: string, request: SignalClientMessage, handlers: SignallingHandlers): Signalling {
  const unreachable = { reason: "unreachable", detail: `The signalling endpoint ${url} did not answer.` };
  const stranger = { reason: "malformed-message", detail: `${url} is not a signalling endpoint.` };
  let isOpen = false;
  let isClosed = false;
  let isAnswered = false;

  function close(): void {
    isClosed = true;
    clearTimeout(timer);
    socket.close();
  }

  function end(refusal: Refusal): void {
    if (isClosed) return;
    close();
    handlers.onEnd(refusal);
  }

  const send = (message: SignalClientMessage): void => {
    if (isOpen && !isClosed) socket.send(JSON.stringify(message));
  };
  const socket = webSocketPipe(url)({
    onOpen() {
      isOpen = true;
      send(request);
    },
    onMessage(data) {
      clearTimeout(timer);
      const message = decodeSignalReply(String(data));
      if (!message) end(stranger);
      else if (message.t === "refused") end({ reason: message.reason, detail: message.detail });
      // A second answer would start a second connection, or a second round of pings.
      else if (message.t !== "signal" && isAnswered) end(stranger);
      else if (!isClosed) {
        isAnswered ||= message.t !== "signal";
        handlers.onMessage(message);
      }
    },
    onClose: () => end(unreachable),
  });
  const timer = setTimeout(() => end(unreachable), ANSWER_TIMEOUT_MS);
  return { send, close };
}
