import { type ReactNode, useEffect, useState } from "react";
import { useEditor } from "../useEditor.js";
import { Inspector } from "./inspector/Inspector.js";
import { NavmeshPanel } from "./NavmeshPanel.js";
import { StreetsPanel } from "./StreetsPanel.js";
import { WorldPanel } from "./world/WorldPanel.js";

const PANELS = { Selection: Inspector, World: WorldPanel, Streets: StreetsPanel, Navmesh: NavmeshPanel };
const NAMES = Object.keys(PANELS) as (keyof typeof PANELS)[];

/** The panels on the right, one at a time. Selecting something brings up its fields. */
export function SidePanels(): ReactNode {
  const { session } = useEditor();
  const [shown, setShown] = useState(NAMES[0]);
  useEffect(
    () =>
      session.subscribe(({ selection, sections }) => {
        if (selection && sections.length === 0 && session.selection().length > 0) setShown("Selection");
      }),
    [session],
  );
  const Panel = PANELS[shown];
  return (
    <>
      <nav className="jge-tabs" aria-label="Panels">
        {NAMES.map((name) => (
          <button type="button" key={name} aria-current={name === shown} onClick={() => setShown(name)}>
            {name}
          </button>
        ))}
      </nav>
      <section className="jge-scroll" aria-label={shown}>
        <Panel />
      </section>
    </>
  );
}
