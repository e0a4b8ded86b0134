import type { Refusal } from "@jgengine/core";
import type { ReactNode } from "react";
import { type ExplainRefusal, explainRefusal } from "../explainRefusal.js";
import type { JoinedSession, ServerSession, SessionBackend } from "./sessionTypes.js";

const LABELS = { joining: "Joining…", reconnecting: "Connection lost. Reconnecting…", retry: "Try again" };

/** What `JoinGate` takes. */
export interface JoinGateProps<TBackend extends SessionBackend = SessionBackend> {
  readonly session: ServerSession<TBackend>;
  /** Mounted once joined, and kept through a reconnection. */
  readonly children: ReactNode | ((session: JoinedSession<TBackend>) => ReactNode);
  /** More to offer beside the retry button, such as a way back to the lobby. */
  readonly renderActions?: (refusal: Refusal) => ReactNode;
  readonly labels?: Partial<typeof LABELS>;
  readonly explain?: ExplainRefusal;
}

/**
 * Shows a game once its session has joined, and otherwise says why not and offers a retry. Its notice is unstyled, as
 * `.jg-gate` with the session's status in `data-status`.
 * @capability Show why a join failed, with a retry button
 */
export function JoinGate<TBackend extends SessionBackend>(props: JoinGateProps<TBackend>): ReactNode {
  const { session, children, renderActions, explain } = props;
  const labels = { ...LABELS, ...props.labels };
  if (session.status === "failed") {
    return (
      <div className="jg-gate" data-status="failed" data-reason={session.refusal.reason}>
        <p role="alert">{explainRefusal(session.refusal, explain)}</p>
        <button type="button" onClick={session.retry}>
          {labels.retry}
        </button>
        {renderActions?.(session.refusal)}
      </div>
    );
  }
  return (
    <>
      {session.status !== "joining" && (typeof children === "function" ? children(session) : children)}
      {session.status !== "joined" && (
        <div className="jg-gate" data-status={session.status}>
          <p role="status">{labels[session.status]}</p>
        </div>
      )}
    </>
  );
}
