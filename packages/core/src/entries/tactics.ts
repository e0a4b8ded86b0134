export { type CoverOptions, type CoverPoint, findCoverPoints } from "../ai/tactics/findCoverPoints.js";
export {
  type PositionQuery,
  type PositionWeights,
  type ScoredPosition,
  scorePositions,
} from "../ai/tactics/scorePositions.js";
