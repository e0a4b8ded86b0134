import type { PlayableWorld } from "@jgengine/core";
import type { ReactNode } from "react";
import type { DevtoolsSession } from "../session.js";

/** A panel is drawn four times a second, and after `refresh`. */
export interface PanelProps {
  readonly session: DevtoolsSession;
  readonly world: PlayableWorld;
  refresh(): void;
}

export function ms(value: number): string {
  return `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en");
}

/** Labelled figures, three to a row. One that is undefined was not measured. */
export function Figures({ of }: { readonly of: Readonly<Record<string, string | null | undefined>> }): ReactNode {
  return (
    <dl>
      {Object.entries(of).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A titled part of a panel, with a button that empties it if it has `onClear`. */
export function Section(props: { title: string; onClear?(): void; children: ReactNode }): ReactNode {
  const { title, onClear, children } = props;
  return (
    <section aria-label={title}>
      <header>
        <h3>{title}</h3>
        {onClear && (
          <button type="button" aria-label={`Clear ${title.toLowerCase()}`} onClick={onClear}>
            Clear
          </button>
        )}
      </header>
      {children}
    </section>
  );
}
