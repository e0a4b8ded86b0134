import { type ReactNode, useEffect } from "react";

interface NoticeProps {
  readonly title: string;
  readonly text?: string;
  /** Its buttons. */
  readonly children?: ReactNode;
}

/** A message that covers the game. */
export function Notice({ title, text, children }: NoticeProps): ReactNode {
  // Its buttons cannot be reached while the mouse is captured.
  useEffect(() => {
    if (document.pointerLockElement) document.exitPointerLock();
  }, []);
  return (
    <div className="jg-veil">
      <div className="jg-notice" role={text ? "alert" : "status"}>
        <h2>{title}</h2>
        {text && <p>{text}</p>}
        {children}
      </div>
    </div>
  );
}
