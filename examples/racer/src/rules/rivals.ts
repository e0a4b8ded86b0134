import {
  clamp,
  cos,
  defineKeyedStore,
  defineSystem,
  distanceBetween,
  type GameContext,
  type SceneEntity,
  sin,
} from "@jgengine/core";
import type { VehicleControls } from "@jgengine/core/world";
import { car, GRAVITY, markOf, putBack, TUNING } from "./cars.js";
import { race } from "./circuit.js";
import { asideOf, besideMark, markAt, metresAhead, SPACING, turnBetween, yawTo } from "./racingLine.js";

/** The computer's drivers, in the order of the grid. `pace` is the share of the best speed that each dares. */
export const RIVALS = [
  { id: "rival-1", name: "Comet", color: "#f4f1e8", pace: 0.76 },
  { id: "rival-2", name: "Mantis", color: "#4cc45a", pace: 0.86 },
  { id: "rival-3", name: "Hornet", color: "#ffc629", pace: 0.8 },
  { id: "rival-4", name: "Orchid", color: "#b06cf0", pace: 0.95 },
  { id: "rival-5", name: "Marlin", color: "#3b8cff", pace: 0.9 },
];

/** The mark that each rival last made headway to, and when. A private slot that no player owns is sent to nobody. */
export const headway = defineKeyedStore("headway", { mark: 0, at: 0 }, { private: true });

/** Metres to the left of the line. */
const LANES = [0, 1.5, -1.5, 3, -3];
/** Cars whose middles are nearer than this, from side to side, are in each other's way. */
const BERTH = 2.5;
/** Seconds without headway after which a rival backs off, tries again, and has its car put back. */
const [BACK_OFF, TRY_AGAIN, GIVE_UP] = [2, 3.4, 7];

/** A car, by where it is on the line. */
interface Runner {
  readonly body: SceneEntity;
  readonly mark: number;
  readonly aside: number;
  readonly speed: number;
}

export const rivals = defineSystem({
  id: "rivals",
  update(ctx) {
    if (race.status(ctx) === "countdown") return;
    const field = ctx.scene.entity.list().map((body): Runner => {
      const mark = markOf(ctx, body.id, body.position);
      const speed = body.velocity[0] * sin(body.rotationY) + body.velocity[2] * cos(body.rotationY);
      return { body, mark, speed, aside: asideOf(markAt(mark), body.position) };
    });
    for (const { id, pace } of RIVALS) {
      const own = field.find(({ body }) => body.id === id);
      if (!own) continue;
      const controls = drive(
        own,
        field.filter((other) => other !== own),
        pace,
      );
      const stuck = secondsStuck(ctx, own);
      const isBacking = stuck > BACK_OFF && stuck < TRY_AGAIN;
      car.drive(ctx, id, isBacking ? { throttle: -1, steer: -controls.steer } : controls);
      if (stuck < GIVE_UP) continue;
      putBack(ctx, id);
      headway.clear(ctx, id);
    }
  },
});

function secondsStuck(ctx: GameContext, { body, mark }: Runner): number {
  const last = headway.read(ctx, body.id);
  if (last.at > 0 && metresAhead(last.mark, mark) < 2 * SPACING) return ctx.time.now() - last.at;
  headway.write(ctx, body.id, { mark, at: ctx.time.now() });
  return 0;
}

/** Steers along an arc to a point ahead in the clearest lane, as fast as the line and the car in front allow. */
function drive(
  own: Runner,
  others: readonly Runner[],
  pace: number,
): Required<Pick<VehicleControls, "throttle" | "steer">> {
  const { body, mark, speed } = own;
  const costs = LANES.map((lane) => costOf(lane, own, others));
  const lane = LANES[costs.indexOf(Math.min(...costs))];
  const aim = besideMark(markAt(mark + (5 + 0.35 * Math.abs(speed)) / SPACING), lane);
  const turn = turnBetween(body.rotationY, yawTo(body.position, aim));
  const bend = (2 * sin(clamp(turn, -1.5, 1.5))) / distanceBetween(body.position, aim);
  // At speed, full lock is only as tight as the tyres can hold.
  const tightest = Math.min(TUNING.maxSteer / TUNING.wheelbase, (TUNING.grip * GRAVITY) / (speed * speed));

  let wanted = pace * Math.min(markAt(mark + 1).speed, 0.9 * TUNING.topSpeed);
  if (Math.abs(turn) > 0.9) wanted = Math.min(wanted, 7);
  for (const other of others) {
    const gap = metresAhead(mark, other.mark);
    if (gap <= 0 || Math.abs(other.aside - own.aside) > BERTH - 0.4) continue;
    wanted = Math.min(wanted, Math.max(4, other.speed + Math.sqrt(Math.max(0, 12 * (gap - 7)))));
  }
  return { throttle: clamp(0.8 * (wanted - speed) + 0.3, -1, 1), steer: clamp(-bend / tightest, -1, 1) };
}

/** A lane is dear if a car in it is alongside, or will soon be caught. Otherwise the nearest to the line is best. */
function costOf(lane: number, own: Runner, others: readonly Runner[]): number {
  let cost = 0.3 * Math.abs(lane) + 0.2 * Math.abs(lane - own.aside);
  for (const { mark, aside, speed } of others) {
    const gap = metresAhead(own.mark, mark);
    if (gap < -5 || gap > 12 + 2 * Math.max(0, own.speed - speed)) continue;
    const cutsAcross = gap < 5 && (lane - aside) * (own.aside - aside) < 0;
    cost += 4 * (cutsAcross ? BERTH : Math.max(0, BERTH - Math.abs(lane - aside)));
  }
  return cost;
}
