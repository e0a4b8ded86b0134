import { checkCallback, checkChoice, checkOptions } from "../base/checkOptions.js";
import { eachFormerPose } from "../state/formerPoses.js";
import type { WorldState } from "../state/worldState.js";
import type { Clock } from "./clock.js";
import type { PoseHistory } from "./poseInterpolation.js";
import { type System, updateSystem } from "./systems.js";

/** Where in a step a stage runs. */
export type SimStagePhase = "beforeMovement" | "afterMovement" | "afterTick";

/** Extra work in every step. Each run is atomic. */
export interface Stage<C> {
  /** Names it when it fails. */
  readonly id?: string;
  readonly phase: SimStagePhase;
  run(ctx: C, dt: number, tick: number): void;
}

/** What a step is made of. */
export interface StepParts<C> {
  readonly state: WorldState;
  readonly clock: Pick<Clock, "read">;
  /** Moves the clock by one step of real seconds, and gives the game seconds that this is. */
  advanceClock(realSeconds: number): number;
  runTimers(): void;
  /** In the order that they run. */
  readonly systems: readonly System<C>[];
  /** Absent where nothing is drawn. */
  readonly history: PoseHistory | undefined;
  context(): C;
  takeInputs(tick: number): void;
  move(dt: number): void;
  onTick?(ctx: C, dt: number): void;
  /** The engine's last writes of a step, after all of the game's. */
  beforeCommit?(): void;
  /** Called once the step has committed. */
  afterCommit(realSeconds: number): void;
}

/** The one step, which every driver calls. */
export class Stepper<C> {
  private stages: readonly Stage<C>[] = [];

  constructor(private readonly parts: StepParts<C>) {}

  /** Adds a stage after those of its phase, and gives a function that removes it. */
  addStage(stage: Stage<C>): () => void {
    checkOptions("sim.addStage", stage, ["id", "phase", "run"]);
    checkChoice("A stage's phase", stage.phase, ["beforeMovement", "afterMovement", "afterTick"]);
    checkCallback("A stage's run", stage.run);
    this.parts.state.journal.requireWritable("sim.addStage");
    this.setStages([...this.stages, stage]);
    return () => this.setStages(this.stages.filter((other) => other !== stage));
  }

  step(realSeconds: number): void {
    const { state, clock, advanceClock, runTimers, systems, history, context, takeInputs, move, onTick } = this.parts;
    const { journal } = state;
    if (journal.inTransaction) throw new Error("The world cannot be advanced from inside a command, hook or system.");
    const ctx = context();
    journal.transact(() => {
      const from = clock.read().time;
      const dt = advanceClock(realSeconds);
      const { tick } = clock.read();
      takeInputs(tick);
      this.runStages("beforeMovement", ctx, dt, tick);
      move(dt);
      this.runStages("afterMovement", ctx, dt, tick);
      for (const system of systems) updateSystem(journal, system, ctx, from, dt);
      if (onTick) journal.attempt("onTick", () => onTick(ctx, dt));
      runTimers();
      this.runStages("afterTick", ctx, dt, tick);
      this.parts.beforeCommit?.();
      if (history) {
        history.beginStep();
        eachFormerPose(state.entities, history.record);
      }
    });
    this.parts.afterCommit(realSeconds);
  }

  private setStages(stages: readonly Stage<C>[]): void {
    const before = this.stages;
    this.stages = stages;
    this.parts.state.journal.onUndo(() => {
      this.stages = before;
    });
  }

  private runStages(phase: SimStagePhase, ctx: C, dt: number, tick: number): void {
    const { journal } = this.parts.state;
    for (const stage of this.stages) {
      if (stage.phase === phase) journal.attempt(`stage "${stage.id ?? phase}"`, () => stage.run(ctx, dt, tick));
    }
  }
}
