import type { ReactNode } from "react";

const PATHS = {
  objects: "M8 1.5 14 5v6l-6 3.5L2 11V5zM2 5l6 3.3L14 5M8 8.3v6.2",
  markers: "M4 14.5v-13l9 3.5-9 3.5",
  lights: "M6 14.5h4M6 12c0-2-2.5-3-2.5-6a4.5 4.5 0 0 1 9 0c0 3-2.5 4-2.5 6z",
  volumes: "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M7.5 2h1M7.5 14h1M2 7.5v1M14 7.5v1",
  paths: "M2 13 6 5l4 6 4-8",
  group: "M1.5 3.5h5L8 5h6.5v8h-13z",
  closed: "m6 4 4 4-4 4",
  open: "m4 6 4 4 4-4",
  locked: "M3.5 7.5h9V14h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  hidden: "M1.5 8Q8 1 14.5 8 8 15 1.5 8zM3 13.5l10-11",
};

/** A small drawing in the colour of the text. What holds it gives the label. */
export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="jge-icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
