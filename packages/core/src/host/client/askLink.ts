import { type Refusal, refuse } from "../../base/result.js";
import { MESSAGE_FIELDS } from "../protocol/decodeClientMessage.js";
import { requireValid } from "../protocol/requestFields.js";
import type { HostLink, Reply } from "./hostLink.js";

/** Sends a request that needs no seat and changes nothing, once the link is up. It tries each known host once. */
export function askLink(link: HostLink, request: Parameters<HostLink["request"]>[0]): Promise<Reply> {
  requireValid(request, MESSAGE_FIELDS[request.t]);
  if (link.closedBy) return Promise.resolve({ ok: false, ...link.closedBy });
  return new Promise((resolve) => {
    // A connection that was up may have died unnoticed, which says nothing of its host.
    let triesLeft = link.hostCount + (link.isReady ? 1 : 0);
    const finish = (reply: Reply): void => {
      cancel();
      link.listeners.delete(listener);
      resolve(reply);
    };
    const listener = {
      onReady: () => link.request(request, finish),
      onDrop({ reason, detail }: Refusal): void {
        if (link.closedBy || (!link.isRedirected && --triesLeft === 0)) finish(refuse(reason, detail));
      },
    };
    const cancel = link.scheduler.after(link.rpcTimeoutMs, () => finish(refuse("timed-out")));
    link.listeners.add(listener);
    if (link.isReady) listener.onReady();
  });
}
