export {
  createHostedGameRunner,
  type HostedGameRunner,
  type HostedGameRunnerOptions,
  INPUT_COMMAND,
} from "../host/hostedGameRunner.js";
export type { InputFrame } from "../input/inputFrame.js";
