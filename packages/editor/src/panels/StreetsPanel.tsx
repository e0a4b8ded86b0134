import { messageOf } from "@jgengine/core/internal";
import type { EditorSession } from "@jgengine/core/scene";
import { generateStreets, type StreetNetwork, type StreetNetworkRules } from "@jgengine/core/world/city";
import { type ReactNode, useMemo, useState } from "react";
import { streetsCommand } from "../actions/streetsCommand.js";
import { useEditor, useSessionValue } from "../useEditor.js";
import { Field, Fields } from "./fields/Field.js";
import { readKey, withKey } from "./fields/fieldSpec.js";
import { Problem } from "./Problem.js";
import { runOrThrow } from "./runOrThrow.js";
import { STREET_DIALS } from "./streetDials.js";

/** A small town, which leaves the ground as it is. */
const FIRST_RULES: StreetNetworkRules = { size: { w: 240, d: 240 }, elevation: 0 };

/** The network that a group was laid from, if its rules are sound. */
function rulesOf(session: EditorSession, id: string): StreetNetworkRules | undefined {
  const rules = session.get(id)?.item.meta?.streets as StreetNetworkRules | undefined;
  try {
    return rules && generateStreets(rules) && rules;
  } catch {
    return undefined;
  }
}

/** The dials of a street network, with a plan of it. */
export function StreetsPanel(): ReactNode {
  const store = useEditor();
  const { session } = store;
  const [id, setId] = useState(() => session.selection().find((each) => rulesOf(session, each)) ?? "streets");
  const [rules, setRules] = useState(() => rulesOf(session, id) ?? FIRST_RULES);
  const [problem, setProblem] = useState<string>();
  const exists = useSessionValue((now) => now.get(id) !== null);
  const network = useMemo(() => generateStreets(rules), [rules]);
  const specs = Object.entries(STREET_DIALS).map(([key, dial]) => ({
    ...dial,
    key,
    usual: readKey(network.rules, key),
  }));

  function lay(): void {
    try {
      runOrThrow(session, streetsCommand(session.document(), { id, rules }));
      setProblem(undefined);
      store.viewport?.frame(session.children(id));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  return (
    <div className="jge-form">
      <StreetPlan network={network} />
      <div className="jge-buttons">
        <button type="button" className="jge-primary" onClick={lay}>
          {exists ? "Lay them again" : "Lay streets"}
        </button>
        <button type="button" onClick={() => setRules({ ...rules, seed: Math.random().toString(36).slice(2, 7) })}>
          Another seed
        </button>
      </div>
      <Problem reason={problem} />
      <Field
        spec={{ key: "id", label: "Group", type: "text", usual: "streets" }}
        records={[{ id }]}
        onChange={(_, update) => {
          const next = String(update(id) ?? "streets");
          setId(next);
          setRules(rulesOf(session, next) ?? rules);
        }}
      />
      <Fields
        specs={specs}
        records={[rules]}
        onChange={({ key }, update) => {
          const next = withKey(rules, key, update(readKey(rules, key)));
          generateStreets(next);
          setRules(next);
        }}
      />
    </div>
  );
}

function StreetPlan({ network: { rules, junctions, streets } }: { network: StreetNetwork }): ReactNode {
  const [w, d] = [1.1 * rules.size.w, 1.1 * rules.size.d];
  const viewBox = `${rules.center[0] - w / 2} ${rules.center[1] - d / 2} ${w} ${d}`;
  return (
    <svg className="jge-plan" viewBox={viewBox} role="img" aria-label={`A plan of ${streets.length} streets`}>
      {streets.map(({ from, to, width }) => (
        <path key={`${from} ${to}`} d={`M${junctions[from].position}L${junctions[to].position}`} strokeWidth={width} />
      ))}
    </svg>
  );
}
