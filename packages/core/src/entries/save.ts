export { parseSaveAutoMs, type SaveConfig, type SaveScope, saveScopeIncludesPlayer } from "../persist/saveConfig.js";
