import type { ReactNode } from "react";

/** A titled part of a panel, which folds. */
export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="jge-section" open>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
