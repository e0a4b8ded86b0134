export {
  type CommandDecodeResult,
  type CommandDecoder,
  type CommandDefinition,
  type CommandRegistry,
  type CommandRejection,
  type CommandResult,
  createCommandRegistry,
} from "../sim/commandRegistry.js";
