import type { MatchFilter, SessionListing } from "@jgengine/core/multiplayer";
import type { SessionAttributes } from "@jgengine/core/runtime/hostPersistence";
import { type FormEvent, type ReactNode, useCallback } from "react";
import { type ExplainRefusal, explainRefusal } from "../explainRefusal.js";
import { usePolled } from "../usePolled.js";

const LABELS = {
  title: "Rooms",
  loading: "Looking for rooms…",
  empty: "No rooms are open.",
  join: "Join",
  full: "Full",
  quickMatch: "Quick match",
  code: "Room code",
  joinByCode: "Join by code",
  name: "Room name",
  private: "Private",
  create: "Create a room",
};

/** The room that a player picked, to spread into `useServerSession`, `connectWorld` or `GameHost`. Empty means any. */
export interface LobbyChoice {
  readonly serverId?: string;
  readonly code?: string;
  readonly attributes?: SessionAttributes;
}

/** What `Lobby` takes. */
export interface LobbyProps {
  readonly backend: {
    browse(request: { gameId: string; filter?: MatchFilter; limit?: number }): Promise<SessionListing[]>;
  };
  readonly gameId: string;
  readonly onChoose: (choice: LobbyChoice) => void;
  /** Its `mode` and `tags` are also given to a room that is created here, so that the room is listed here. */
  readonly filter?: MatchFilter;
  readonly limit?: number;
  /** Defaults to 5,000. */
  readonly refreshMs?: number;
  readonly labels?: Partial<typeof LABELS>;
  readonly explain?: ExplainRefusal;
}

/**
 * Lists a game's public rooms, and offers a quick match, a code and a new room, unstyled, as `.jg-lobby`. It joins
 * nothing itself.
 * @capability Let players pick a room
 */
export function Lobby(props: LobbyProps): ReactNode {
  const { backend, gameId, onChoose, filter = {}, limit, refreshMs = 5000 } = props;
  const labels = { ...LABELS, ...props.labels };
  const requestText = JSON.stringify({ gameId, filter, limit });
  const browse = useCallback(() => backend.browse(JSON.parse(requestText)), [backend, requestText]);
  const { data: rooms, refusal } = usePolled(browse, refreshMs);

  function joinByCode(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const code = fieldOf(event, "code").value.trim();
    if (code) onChoose({ code });
  }

  function create(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const label = fieldOf(event, "label").value.trim();
    const visibility = fieldOf(event, "private").checked ? "private" : "public";
    const { mode, tags } = filter;
    onChoose({
      attributes: { visibility, ...(label && { label }), ...(mode && { mode }), ...(tags && { tags: [...tags] }) },
    });
  }

  return (
    <section className="jg-lobby" aria-label={labels.title}>
      <ul>
        {rooms?.map(({ serverId, label, status, memberCount, slotsPerServer }) => {
          const [name, isFull] = [label || serverId, memberCount >= slotsPerServer];
          const action = isFull ? labels.full : labels.join;
          return (
            <li key={serverId} data-status={status}>
              <bdi>{name}</bdi>{" "}
              <span>
                {memberCount} / {slotsPerServer}
              </span>{" "}
              <button
                type="button"
                aria-label={`${action}: ${name}`}
                disabled={isFull}
                onClick={() => onChoose({ serverId })}
              >
                {action}
              </button>
            </li>
          );
        })}
      </ul>
      <p role="status">
        {refusal ? explainRefusal(refusal, props.explain) : rooms ? rooms.length === 0 && labels.empty : labels.loading}
      </p>
      <button type="button" onClick={() => onChoose({})}>
        {labels.quickMatch}
      </button>
      <form aria-label={labels.joinByCode} onSubmit={joinByCode}>
        <label>
          {labels.code} <input name="code" required maxLength={64} autoComplete="off" spellCheck={false} />
        </label>
        <button type="submit">{labels.joinByCode}</button>
      </form>
      <form aria-label={labels.create} onSubmit={create}>
        <label>
          {labels.name} <input name="label" maxLength={100} autoComplete="off" />
        </label>
        <label>
          <input name="private" type="checkbox" /> {labels.private}
        </label>
        <button type="submit">{labels.create}</button>
      </form>
    </section>
  );
}

function fieldOf(event: FormEvent<HTMLFormElement>, name: string): HTMLInputElement {
  return event.currentTarget.elements.namedItem(name) as HTMLInputElement;
}
