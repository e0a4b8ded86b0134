import type { ReactNode } from "react";

/** Why something was refused, beside where it was asked for. Without a reason it is nothing. */
export function Problem({ id, reason }: { id?: string; reason: string | undefined }): ReactNode {
  if (!reason) return null;
  return (
    <p className="jge-problem" id={id} role="alert">
      {reason}
    </p>
  );
}
