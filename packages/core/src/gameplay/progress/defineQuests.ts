import { checkFlag, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { type Outcome, type Refusal, refuse } from "../../base/result.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, entryOf, type PartContext, partTable } from "../partContext.js";
import { checkRequirements } from "./checkRequirements.js";

/** Something that a quest asks for. */
export interface QuestObjective {
  /** What the game reports with `record`, such as `"kill:wolf"`. No two objectives of a quest share one. */
  readonly deed: string;
  /** Defaults to 1. */
  readonly count?: number;
  readonly label?: string;
}

/** One quest. All of it is plain data. */
export interface QuestDefinition<TRewards = unknown> {
  readonly title: string;
  readonly objectives: readonly QuestObjective[];
  /** Quests that must be completed first. */
  readonly requires?: readonly string[];
  /** Whether it can be accepted again once it is completed. */
  readonly repeatable?: boolean;
  /** The game's own data, which `turnIn` gives back to be paid. */
  readonly rewards?: TRewards;
}

/** Where a player is with a quest. It is `ready` once every objective is met, until it is turned in. */
export type QuestStatus = "locked" | "available" | "active" | "ready" | "completed";

/** A quest as a journal shows it. */
export interface QuestView {
  readonly id: string;
  readonly title: string;
  readonly status: QuestStatus;
  readonly objectives: readonly (Required<QuestObjective> & { readonly progress: number })[];
}

/**
 * A game's quests. A player is sent only their own progress, and the events `quest.accepted`, `quest.ready` and
 * `quest.completed`, each `{ key, userId, id }`. An id that is no quest is refused as `unknown-quest`.
 */
export interface Quests<TRewards = unknown> {
  get(ctx: HasState, userId: string, id: string): QuestView;
  /** Every quest, in the order of their definition. */
  list(ctx: HasState, userId: string): QuestView[];
  /** Gives null, or `quest-locked`, `quest-active` or `quest-completed`. */
  accept(ctx: PartContext, userId: string, id: string): Refusal | null;
  /** Counts a deed toward each of the player's active quests that asks for it. */
  record(ctx: PartContext, userId: string, deed: string, count?: number): void;
  /** Completes a ready quest, once, or gives `quest-not-ready`. Pay the rewards in the same command. */
  turnIn(ctx: PartContext, userId: string, id: string): Outcome<{ readonly rewards: TRewards | undefined }>;
  /** Drops an active quest and its progress. False if it was not active. */
  abandon(ctx: HasState, userId: string, id: string): boolean;
}

interface QuestLog {
  /** Progress by quest, and then by deed. */
  readonly active: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly completed: readonly string[];
}

const EMPTY_LOG: QuestLog = { active: {}, completed: [] };

/**
 * Defines quests by id. A bad one throws here, with its path.
 * @capability Give players quests with objectives and rewards
 */
export function defineQuests<TRewards = unknown>(
  key: string,
  definitions: Readonly<Record<string, QuestDefinition<TRewards>>>,
): Quests<TRewards> {
  const label = `Quests "${checkString("The key of quests", key)}"`;
  const quests = freezeValue(definitions, label);
  for (const [id, quest] of Object.entries(quests)) checkQuest(`${label}: ${id}`, quest);
  checkRequirements(label, quests);
  const logs = partTable<QuestLog>(`quests:${key}`, "owner");
  const logOf = (ctx: HasState, userId: string): QuestLog => logs(ctx).get(userId) ?? EMPTY_LOG;
  const get: Quests["get"] = (ctx, userId, id) => viewOf(logOf(ctx, userId), id, entryOf(label, quests, id));
  const announce = (ctx: PartContext, news: string, userId: string, id: string): void =>
    ctx.game.events.emit(`quest.${news}`, { key, userId, id }, { to: userId });

  function setProgress(ctx: HasState, userId: string, id: string, progress?: QuestLog["active"][string]): void {
    const { active, completed } = logOf(ctx, userId);
    const { [id]: _former, ...others } = active;
    logs(ctx).set(userId, { active: progress ? { ...active, [id]: progress } : others, completed });
  }

  function accept(ctx: PartContext, userId: string, id: string): Refusal | null {
    if (!getOwn(quests, id)) return { reason: "unknown-quest" };
    const { status } = get(ctx, userId, id);
    if (status !== "available") return { reason: `quest-${status === "ready" ? "active" : status}` };
    setProgress(ctx, userId, id, {});
    announce(ctx, "accepted", userId, id);
    return null;
  }

  function record(ctx: PartContext, userId: string, deed: string, count: number): void {
    checkNumber(`${label}: the count of a deed`, count, 0);
    for (const [id, progress] of Object.entries(logOf(ctx, userId).active)) {
      const asked = getOwn(quests, id) && get(ctx, userId, id).objectives.find((each) => each.deed === deed);
      if (!asked || asked.progress === asked.count) continue;
      setProgress(ctx, userId, id, { ...progress, [deed]: Math.min(asked.progress + count, asked.count) });
      if (get(ctx, userId, id).status === "ready") announce(ctx, "ready", userId, id);
    }
  }

  function turnIn(ctx: PartContext, userId: string, id: string): ReturnType<Quests<TRewards>["turnIn"]> {
    if (!getOwn(quests, id)) return refuse("unknown-quest");
    if (get(ctx, userId, id).status !== "ready") return refuse("quest-not-ready");
    setProgress(ctx, userId, id);
    const { active, completed } = logOf(ctx, userId);
    logs(ctx).set(userId, { active, completed: [...new Set([...completed, id])] });
    announce(ctx, "completed", userId, id);
    return { ok: true, rewards: quests[id].rewards };
  }

  return {
    get,
    list: (ctx, userId) => Object.keys(quests).map((id) => get(ctx, userId, id)),
    accept: (ctx, userId, id) => atomically(ctx, () => accept(ctx, userId, id)),
    record: (ctx, userId, deed, count = 1) => atomically(ctx, () => record(ctx, userId, deed, count)),
    turnIn: (ctx, userId, id) => atomically(ctx, () => turnIn(ctx, userId, id)),
    abandon(ctx, userId, id) {
      const wasActive = getOwn(logOf(ctx, userId).active, id) !== undefined;
      if (wasActive) setProgress(ctx, userId, id);
      return wasActive;
    },
  };
}

function viewOf({ active, completed }: QuestLog, id: string, quest: QuestDefinition): QuestView {
  const done = getOwn(active, id);
  const isOver = !done && completed.includes(id) && !quest.repeatable;
  const objectives = quest.objectives.map(({ deed, count = 1, label = deed }) => {
    const progress = isOver ? count : Math.min(getOwn(done, deed) ?? 0, count);
    return { deed, count, label, progress };
  });
  const underWay = objectives.every(({ progress, count }) => progress === count) ? "ready" : "active";
  const notBegun = (quest.requires ?? []).every((other) => completed.includes(other)) ? "available" : "locked";
  return { id, title: quest.title, status: done ? underWay : isOver ? "completed" : notBegun, objectives };
}

function checkQuest(path: string, quest: QuestDefinition): void {
  checkOptions(path, quest, ["title", "objectives", "requires", "repeatable", "rewards"]);
  checkString(`${path}.title`, quest.title);
  checkFlag(`${path}.repeatable`, quest.repeatable);
  for (const [index, objective] of checkList(`${path}.objectives`, quest.objectives, 1).entries()) {
    const at = `${path}.objectives[${index}]`;
    checkOptions(at, objective, ["deed", "count", "label"]);
    checkString(`${at}.deed`, objective.deed);
    checkString(`${at}.label`, objective.label ?? "");
    checkNumber(`${at}.count`, objective.count ?? 1, 1);
    if (quest.objectives.findIndex(({ deed }) => deed === objective.deed) < index)
      throw new Error(`${at} repeats the deed ${JSON.stringify(objective.deed)}.`);
  }
}
