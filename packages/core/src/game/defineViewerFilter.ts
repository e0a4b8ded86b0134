import { checkCallback } from "../base/checkOptions.js";
import { namedEntries } from "../codec/namedEntries.js";
import { describeValue } from "../codec/plainValue.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { SceneEntity } from "../state/sceneTypes.js";
import type { EntityFilter, WorldState } from "../state/worldState.js";
import type { GameContext } from "./gameContextTypes.js";

/** Whether a viewer is sent an entity. It may only read the world. One that throws is reported, and counts as false. */
export type ViewerRule = (ctx: GameContext, entity: SceneEntity, viewer: SnapshotViewer) => boolean;

/** What `replication.filter` takes. */
export interface ViewerFilter {
  /** For the engine: applies the rules to one world. */
  open(state: WorldState, context: () => GameContext): EntityFilter;
}

/**
 * Makes some kinds of entity secret: each is sent only to its own player, and to the viewers in range whom the rule for
 * its kind accepts. A rule runs in every frame, for each pair of a viewer and such an entity in their range.
 * @capability Send an entity only to some players, for teams, stealth or fog of war
 */
export function defineViewerFilter(rulesByKind: Readonly<Record<string, ViewerRule>>): ViewerFilter {
  const rules = new Map(namedEntries("defineViewerFilter's rules", rulesByKind));
  for (const [kind, rule] of rules) checkCallback(`The viewer rule of "${kind}"`, rule);
  return { open: (state, context) => openFilter(rules, state, context) };
}

function openFilter(rules: Map<string, ViewerRule>, state: WorldState, context: () => GameContext): EntityFilter {
  const { entities, journal } = state;
  let reportedVersion = -1;

  const covers = (slot: number): boolean => rules.has(entities.traitsAt(slot).name);

  function shows(slot: number, viewer: SnapshotViewer | undefined): boolean {
    const kind = entities.traitsAt(slot).name;
    const rule = rules.get(kind);
    if (!rule || !viewer) return !rule;
    if (viewer.role !== "spectator" && state.bodyOf(viewer.userId) === entities.idAt(slot)) return true;
    try {
      const answer: unknown = journal.reading("A viewer rule", () => rule(context(), entities.view(slot), viewer));
      if (typeof answer === "boolean") return answer;
      throw new TypeError(`A viewer rule must give true or false, not ${describeValue(answer)}.`);
    } catch (error) {
      // A broken rule fails for every viewer and entity, so one report stands for all until the world changes.
      if (reportedVersion !== journal.version) journal.report(error, `the viewer rule of "${kind}"`);
      reportedVersion = journal.version;
      return false;
    }
  }

  function playersWhoSee(ids: readonly unknown[]): { to: string[] } | undefined {
    const slots = ids.flatMap((id) => entities.slots.get(id as string) ?? []).filter(covers);
    if (slots.length === 0) return undefined;
    const sees = (userId: string): boolean => slots.every((slot) => shows(slot, { userId, role: "player" }));
    return { to: context().game.players.ids().filter(sees) };
  }

  return { covers, shows, playersWhoSee };
}
