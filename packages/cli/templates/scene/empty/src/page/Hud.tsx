import type { ReactNode } from "react";

export function Hud(): ReactNode {
  return (
    <>
      <section className="panel status">
        <h1>{document.title}</h1>
      </section>
      <div className="panel hint">
        Walk with <kbd>WASD</kbd>, jump with <kbd>Space</kbd>, and drag to look around.
      </div>
    </>
  );
}
