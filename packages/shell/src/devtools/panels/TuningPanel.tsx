import { type DevtoolsControl, devtools } from "@jgengine/core/devtools/devtools";
import { isMirror, messageOf } from "@jgengine/core/internal";
import { type ReactNode, useRef, useState } from "react";
import { downloadOverrides, importOverrides, saveOverrides, writeToSource } from "../savedOverrides.js";
import { ControlField } from "./ControlField.js";
import { type PanelProps, Section, whole } from "./parts.js";

const SHOWN_CONTROLS = 100;

export function TuningPanel({ session, world, refresh }: PanelProps): ReactNode {
  const [filter, setFilter] = useState("");
  const [news, setNews] = useState(session.loaded);
  const picker = useRef<HTMLInputElement>(null);
  const all = devtools.controls.list();
  const matching = all.filter(({ name, label }) => `${name} ${label}`.toLowerCase().includes(filter.toLowerCase()));
  const shown = matching.slice(0, SHOWN_CONTROLS);
  const isChanged = all.some((control) => control.isChanged);
  const skipped = devtools.discover.skipped();

  /** Shows the lines that an action gives, or why it failed. */
  async function run(action: () => string[] | Promise<string[]>): Promise<void> {
    try {
      const lines = action();
      refresh();
      setNews(await lines);
    } catch (error) {
      setNews([messageOf(error)]);
    }
    refresh();
  }
  const quietly = (change: () => void): void =>
    void run(() => {
      change();
      return [];
    });
  const button = (label: string, onClick: () => void, disabled = false): ReactNode => (
    <button type="button" disabled={disabled} onClick={onClick}>
      {label}
    </button>
  );
  const row = (control: DevtoolsControl): ReactNode => (
    <div key={control.name} className="jg-devtools-control" data-changed={control.isChanged}>
      <span title={control.name}>{control.label}</span>
      <ControlField control={control} onChange={(value) => quietly(() => control.set(value))} />
      <button
        type="button"
        aria-label={`Reset ${control.name}`}
        disabled={!control.isChanged}
        onClick={() => quietly(control.reset)}
      >
        ↺
      </button>
    </div>
  );

  return (
    <>
      {isMirror(world) && (
        <p data-level="warn">
          Changes reach only this page. To change the rules on a server, write them to the source.
        </p>
      )}
      <div className="jg-devtools-row">
        {button("Save", () => run(() => saveOverrides(session.game.name)))}
        {button("Write to source", () => run(() => writeToSource(session.game.name, session.saveUrl)), !isChanged)}
        {button("Export", () => run(() => downloadOverrides(session.game.name)), !isChanged)}
        {button("Import", () => picker.current?.click())}
        {button("Reset all", () => quietly(devtools.controls.resetAll), !isChanged)}
        <input
          ref={picker}
          type="file"
          accept=".json"
          hidden
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) void run(() => importOverrides(file));
            target.value = "";
          }}
        />
      </div>
      <output>{news.join("\n")}</output>
      <input
        type="search"
        aria-label="Filter by name"
        placeholder="Filter by name"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      {all.length === 0 && <p>Declare a value with tunable(), or give withDevtools a module of tuning tables.</p>}
      {[...new Set(shown.map(({ group }) => group))].map((group) => (
        <Section key={group} title={group}>
          {shown.filter((control) => control.group === group).map(row)}
        </Section>
      ))}
      {matching.length > shown.length && <p>Filter to reach the other {whole(matching.length - shown.length)}.</p>}
      {skipped.length > 0 && (
        <details>
          <summary>{whole(skipped.length)} cannot be tuned</summary>
          <ul>
            {skipped.map(({ path, reason }) => (
              <li key={path}>
                {path} {reason}.
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
