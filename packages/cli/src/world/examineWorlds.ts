import { messageOf } from "@jgengine/core/internal";
import type { HostedWorldRecord, StoredWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { type JsonOptions, printResult, startProgress } from "../terminal.js";
import { findWorlds, type WorldIds, withWorlds } from "./openWorlds.js";

/** What to find out about each world, and how to say it. */
export interface Examination<T> {
  /** Throws if the world is at fault. */
  examine(record: HostedWorldRecord): T;
  describe(name: string, found: T): string[];
}

type Finding<T> = Omit<StoredWorld, "read"> & (({ ok: true } & T) | { ok: false; error: string });

/** Reads the chosen worlds one at a time and prints what was found. It goes on past a fault, and throws at the end. */
export async function examineWorlds<T extends object>(
  location: string,
  options: WorldIds & JsonOptions,
  { examine, describe }: Examination<T>,
): Promise<void> {
  const worlds = await withWorlds(location, async (store) => {
    const chosen = await findWorlds(store, options);
    const progress = startProgress("Reading");
    const findings: Finding<T>[] = [];
    for (const [index, { read, ...world }] of chosen.entries()) {
      progress.update(`${world.name}, ${index + 1} of ${chosen.length}`);
      try {
        findings.push({ ...world, ok: true, ...examine(requireSaved(await read())) });
      } catch (error) {
        findings.push({ ...world, ok: false, error: messageOf(error) });
      }
    }
    progress.end();
    return findings;
  });
  const faults = worlds.flatMap((world) => (world.ok ? [] : [`${world.name}: ${world.error}`]));
  printResult(options, { ok: faults.length === 0, worlds }, () =>
    worlds.flatMap((world) => (world.ok ? describe(world.name, world) : [`${world.name} FAILED`])),
  );
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

function requireSaved(record: HostedWorldRecord | null): HostedWorldRecord {
  if (record) return record;
  throw new Error("Its first save has not finished, so a server would start it anew.");
}
