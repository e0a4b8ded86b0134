import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import type { JoinServerResult } from "../protocol/protocol.js";
import type { HostLink } from "./hostLink.js";
import { Membership, type WantedWorld } from "./membership.js";
import { notifyAll } from "./notifyAll.js";
import type { TopicBoard } from "./topicBoard.js";

/** What has become of a membership since it was joined. */
export type MembershipState =
  { readonly status: "joined" | "reconnecting" } | { readonly status: "ended"; readonly refusal: Refusal };

type Watcher = (news: { serverId: string; state: MembershipState }) => void;

interface Joined {
  readonly asked: WantedWorld;
  readonly membership: Membership;
  readonly outcome: Promise<Outcome<JoinServerResult>>;
}

/** The worlds that one backend is in or is joining. Asking twice for the same gives the same. */
export class JoinedWorlds {
  private readonly all = new Set<Joined>();
  private readonly watchers = new Set<Watcher>();

  constructor(
    private readonly link: HostLink,
    private readonly boardOf: (serverId: string) => TopicBoard,
  ) {}

  at(serverId: string): Membership | undefined {
    return this.find(serverId)?.membership;
  }

  async join({ role = "player", ...request }: WantedWorld): Promise<Outcome<JoinServerResult>> {
    const asked = Membership.check({ ...request, role });
    if (this.link.closedBy) return { ok: false, ...this.link.closedBy };
    const earlier = [...this.all].find((joined) => isRepeat(joined, asked));
    return earlier ? outcomeFor(asked, earlier) : this.begin(asked);
  }

  watch(serverId: string, onChange: (state: MembershipState) => void): () => void {
    const watcher: Watcher = (news) => news.serverId === serverId && onChange(news.state);
    this.watchers.add(watcher);
    if (!this.find(serverId)) onChange({ status: "ended", refusal: this.link.closedBy ?? { reason: "not-a-member" } });
    return () => void this.watchers.delete(watcher);
  }

  private find(serverId: string | undefined): Joined | undefined {
    return [...this.all].find(({ membership }) => membership.serverId === serverId);
  }

  private begin(asked: WantedWorld): Promise<Outcome<JoinServerResult>> {
    let settle: (outcome: Outcome<JoinServerResult> | Joined["outcome"]) => void;
    const outcome = new Promise<Outcome<JoinServerResult>>((resolve) => {
      settle = resolve;
    });
    const tell = (state: MembershipState): void =>
      notifyAll(this.watchers, { serverId: membership.serverId, state }, this.link.onError);
    const membership: Membership = new Membership(this.link, asked, {
      topicsOf: this.boardOf,
      onJoin(result) {
        settle({ ok: true, ...result });
        tell({ status: "joined" });
      },
      onInterrupt: () => membership.hasWorld && tell({ status: "reconnecting" }),
      onEnd: ({ serverId: taken, ...refusal }) => {
        this.all.delete(joined);
        // The host picked a world that this backend is in already.
        const earlier = this.find(taken);
        settle(earlier ? outcomeFor(asked, earlier) : { ok: false, ...refusal });
        if (this.find(membership.serverId)) return;
        this.boardOf(membership.serverId).end();
        tell({ status: "ended", refusal });
      },
    });
    const joined = { asked, membership, outcome };
    this.all.add(joined);
    return outcome;
  }
}

function isRepeat({ asked, membership }: Joined, { gameId, serverId, code, attributes }: WantedWorld): boolean {
  if (serverId !== undefined) return serverId === membership.serverId && membership.hasWorld;
  const isUnnamed = asked.serverId === undefined && !asked.attributes && !attributes;
  return isUnnamed && asked.gameId === gameId && asked.code === code;
}

async function outcomeFor({ gameId, role }: WantedWorld, earlier: Joined): Promise<Outcome<JoinServerResult>> {
  return earlier.asked.gameId === gameId && earlier.asked.role === role ? earlier.outcome : refuse("already-joined");
}
