export {
  type CommandDef,
  type CommandValidationError,
  defineRuntimeCommand,
  runCommand,
} from "../host/runtime/commandRunner.js";
export type { CommandScope, CommandScopeDefinition } from "../host/runtime/commandScope.js";
export type { RunCommandResult } from "../host/runtime/runScoped.js";
