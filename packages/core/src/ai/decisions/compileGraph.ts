import {
  checkCallback,
  checkChoice,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
} from "../../base/checkOptions.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import { TIME_EPSILON } from "../../sim/simLoop.js";
import type { DecisionGraphConfig, DecisionNode, DecisionStatus, Thought } from "./decisionTypes.js";

/** The leaf that was running when a thought ended. It is all the state that a graph has. */
export interface Running {
  /** The leaf's place in the graph, such as `root.1.0.`. */
  readonly place: string;
  readonly action: string;
  /** The game time at which it began. */
  readonly since: number;
}

/** One entity's one thought. */
export interface Thinking<C> {
  readonly ctx: C;
  readonly id: string;
  readonly dt: number;
  readonly now: number;
  /** What ran before, until this thought resumes or interrupts it. */
  former: Running | null;
  running: Running | null;
  interrupt(): void;
}

/** A checked node. */
export type Think<C> = (thinking: Thinking<C>) => DecisionStatus;

const FIELDS = {
  selector: ["children"],
  sequence: ["children"],
  condition: ["name", "args", "not"],
  action: ["name", "args"],
  wait: ["seconds"],
  utility: ["options", "stickiness"],
};
const STATUSES: readonly DecisionStatus[] = ["success", "failure", "running"];
/** A named node is compiled at each place that uses it, which a careless graph could make exponential. */
const MAX_NODES = 10_000;

/** Turns a graph into a function. A cycle, an unknown name or a bad field throws, with its path. */
export function compileGraph<C>(label: string, config: DecisionGraphConfig<C>): Think<C> {
  let count = 0;

  function named<T>(
    group: "conditions" | "actions" | "scores",
    functions: Readonly<Record<string, T>> = {},
    name: string,
    path: string,
  ): T {
    checkChoice(`${path}, which names one of ${group},`, name, Object.keys(functions));
    return checkCallback(`${label}: ${group}.${name}`, functions[name]);
  }

  function thoughtOf(path: string, given: unknown): (thinking: Thinking<C>) => Thought {
    const args = given === undefined ? undefined : freezeValue(given, `${path}.args`);
    return ({ id, dt }) => ({ id, dt, args });
  }

  function resolve(node: DecisionNode, path: string, within: readonly DecisionNode[]): Resolved {
    if (within.includes(node)) {
      const names = [...within, node].filter((each) => typeof each === "string");
      throw new Error(`${path} leads back to itself${typeof node === "string" ? `: ${names.join(" → ")}` : ""}.`);
    }
    if (typeof node !== "string") return { node, path, within: [...within, node] };
    checkChoice(`${path}, which names one of nodes,`, node, Object.keys(config.nodes ?? {}));
    return resolve(getOwn(config.nodes, node) as DecisionNode, `${label}: nodes.${node}`, [...within, node]);
  }

  function compile({ node, path, within }: Resolved, place: string): Think<C> {
    if (++count > MAX_NODES) throw new RangeError(`${label} has more than ${MAX_NODES} nodes.`);
    checkChoice<string>(`${path}.type`, node?.type, Object.keys(FIELDS));
    checkOptions(path, node, ["type", ...FIELDS[node.type]]);
    const branch = (child: DecisionNode, field: string, index: number): Branch<C> => {
      const [resolved, own] = [resolve(child, `${path}.${field}`, within), `${place}${index}.`];
      return { think: compile(resolved, own), place: own, isCondition: resolved.node.type === "condition" };
    };
    switch (node.type) {
      case "selector":
      case "sequence": {
        const children = checkList(`${path}.children`, node.children, 1).map((child, i) =>
          branch(child, `children[${i}]`, i),
        );
        return (thinking) => (node.type === "selector" ? select : follow)(children, thinking);
      }
      case "condition": {
        const [holds, thought] = [
          named("conditions", config.conditions, node.name, `${path}.name`),
          thoughtOf(path, node.args),
        ];
        const not = checkFlag(`${path}.not`, node.not);
        return (thinking) => (Boolean(holds(thinking.ctx, thought(thinking))) === not ? "failure" : "success");
      }
      case "action": {
        const [act, thought] = [
          named("actions", config.actions, node.name, `${path}.name`),
          thoughtOf(path, node.args),
        ];
        const result = `What action "${node.name}" gives`;
        return leaf(place, node.name, (thinking) =>
          checkChoice(result, act(thinking.ctx, thought(thinking)) ?? "success", STATUSES),
        );
      }
      case "wait": {
        const seconds = checkNumber(`${path}.seconds`, node.seconds, 0);
        return leaf(place, "wait", ({ now }, since) => (now - since >= seconds - TIME_EPSILON ? "success" : "running"));
      }
      case "utility": {
        const stickiness = checkNumber(`${path}.stickiness`, node.stickiness ?? 0, 0);
        const options = checkList(`${path}.options`, node.options, 1).map((option, index) => {
          const at = `${path}.options[${index}]`;
          checkOptions(at, option, ["score", "args", "weight", "node"]);
          const [score, thought] = [
            named("scores", config.scores, option.score, `${at}.score`),
            thoughtOf(at, option.args),
          ];
          const [weight, name] = [checkNumber(`${at}.weight`, option.weight ?? 1, 0), `Score "${option.score}"`];
          const worth = (thinking: Thinking<C>): number =>
            weight * checkNumber(name, score(thinking.ctx, thought(thinking)));
          return { ...branch(option.node, `options[${index}].node`, index), worth };
        });
        return (thinking) => {
          const scored = options
            .map((option) => ({ ...option, score: option.worth(thinking) }))
            .filter(({ score }) => score > 0);
          for (const option of scored) if (thinking.former?.place.startsWith(option.place)) option.score += stickiness;
          return select(
            scored.sort((a, b) => b.score - a.score),
            thinking,
          );
        };
      }
    }
  }

  for (const name of Object.keys(config.nodes ?? {})) compile(resolve(name, label, []), "");
  return compile(resolve(config.root, `${label}: root`, []), "root.");
}

interface Resolved {
  readonly node: Exclude<DecisionNode, string>;
  readonly path: string;
  readonly within: readonly DecisionNode[];
}

interface Branch<C> {
  readonly think: Think<C>;
  readonly place: string;
  readonly isCondition: boolean;
}

function select<C>(children: readonly Branch<C>[], thinking: Thinking<C>): DecisionStatus {
  for (const child of children) {
    const status = child.think(thinking);
    if (status !== "failure") return status;
  }
  return "failure";
}

function follow<C>(children: readonly Branch<C>[], thinking: Thinking<C>): DecisionStatus {
  const resumed = children.findIndex((child) => thinking.former?.place.startsWith(child.place));
  for (const [index, child] of children.entries()) {
    const status = index < resumed && !child.isCondition ? "success" : child.think(thinking);
    if (status !== "success") return status;
  }
  return "success";
}

function leaf<C>(
  place: string,
  action: string,
  act: (thinking: Thinking<C>, since: number) => DecisionStatus,
): Think<C> {
  return (thinking) => {
    const resumed = thinking.former?.place === place && thinking.former.action === action ? thinking.former : null;
    if (!resumed) thinking.interrupt();
    thinking.former = null;
    const status = act(thinking, resumed?.since ?? thinking.now);
    if (status === "running") thinking.running = resumed ?? Object.freeze({ place, action, since: thinking.now });
    return status;
  };
}
