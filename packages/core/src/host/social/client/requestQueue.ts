import { refuse } from "../../../base/result.js";
import type { HostLink, Reply } from "../../client/hostLink.js";
import type { TopicBoard } from "../../client/topicBoard.js";
import { MESSAGE_FIELDS } from "../../protocol/decodeClientMessage.js";
import { checkBulk } from "../../protocol/messageLimits.js";
import { requireValid } from "../../protocol/requestFields.js";
import type { SocialRequest } from "../socialProtocol.js";

interface Pending {
  readonly request: SocialRequest & { serverId: string };
  wasSent: boolean;
  settle(reply: Reply): void;
}

const MAX_PENDING = 256;
/** Room for the fields that go around a request. */
const ENVELOPE_BYTES = 50;
/** A host would act on these twice. */
const SENT_ONCE: readonly SocialRequest["t"][] = ["pushFeed", "voiceSignal"];
/** Refusals of a repeat that say nothing of what became of the first attempt. */
const BUSY = ["store-unavailable", "too-many-pending", "rate-limited"];
const UNKNOWN = refuse("outcome-unknown", "It was sent, and no answer came.");

/** The social requests of one world. They wait for a seat, and those that may be repeated are sent until answered. */
export class RequestQueue {
  private readonly pending = new Set<Pending>();

  constructor(
    private readonly base: Pick<HostLink, "scheduler" | "rpcTimeoutMs" | "maxPayloadBytes">,
    private readonly board: TopicBoard,
    private readonly serverId: string,
  ) {}

  /** It rejects only if the request is malformed. */
  async ask(fields: SocialRequest): Promise<Reply> {
    const { base, board, pending } = this;
    const request = { ...fields, serverId: this.serverId };
    requireValid(request, MESSAGE_FIELDS[request.t]);
    const bulk = checkBulk(JSON.stringify(request), (board.link ?? base).maxPayloadBytes - ENVELOPE_BYTES);
    if (bulk) return { ok: false, ...bulk };
    if (!board.isServed) return refuse("not-a-member", "Join the world first.");
    if (pending.size >= MAX_PENDING) return refuse("too-many-pending");
    return new Promise((resolve) => {
      const cancel = base.scheduler.after(base.rpcTimeoutMs, () =>
        own.settle(own.wasSent ? UNKNOWN : refuse("timed-out")),
      );
      const own: Pending = {
        request,
        wasSent: false,
        settle(reply) {
          cancel();
          pending.delete(own);
          resolve(reply);
        },
      };
      pending.add(own);
      this.send(own);
    });
  }

  /** Follows the board: it has a seat, has lost it, or has ended. */
  onSeatChange(): void {
    for (const own of [...this.pending]) {
      if (!this.board.isServed) own.settle(own.wasSent ? UNKNOWN : refuse("not-a-member"));
      else if (own.wasSent && SENT_ONCE.includes(own.request.t)) own.settle(UNKNOWN);
      else this.send(own);
    }
  }

  private send(own: Pending): void {
    const { link } = this.board;
    if (!link) return;
    const mayBeStored = own.wasSent && own.request.t === "chatSend";
    own.wasSent = true;
    link.request(own.request, (reply) =>
      own.settle(mayBeStored && !reply.ok && BUSY.includes(reply.reason) ? UNKNOWN : reply),
    );
  }
}
