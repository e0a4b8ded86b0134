// What our own packages share. It is not supported: any release may change it.

export {
  checkChoice,
  checkColor,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  checkWhole,
} from "../base/checkOptions.js";
export { createQueue } from "../base/createQueue.js";
export { createConsoleReporter, createSparseReporter, messageOf } from "../base/errors.js";
export { finishAll } from "../base/finishAll.js";
export { KeyedQueue } from "../base/keyedQueue.js";
export { platformScheduler } from "../base/platformDefaults.js";
export { isRefusal, refuse } from "../base/result.js";
export { MAX_DELAY_MS } from "../base/scheduler.js";
export { createWorldStates } from "../base/worldStates.js";
export { exactJson } from "../codec/exactJson.js";
export { findNonPlain, getOwn, isPlainObject, setOwn } from "../codec/plainValue.js";
export { type JsonLines, readJsonLines } from "../codec/readJsonLines.js";
export { utf8Length } from "../codec/utf8Length.js";
export { decodeAroundObjects, EncodedValue } from "../codec/valueCodec.js";
export { intercept } from "../devtools/intercept.js";
export { type NormalizedColor, normalizeColor } from "../devtools/tuning/normalizeColor.js";
export { isMirror } from "../devtools/watching/watchWorld.js";
export { BUILT_IN_KINDS } from "../game/authored/findSceneTypos.js";
export { sceneAssetOf } from "../game/authored/sceneAssets.js";
export { MAX_SCENE_LENGTH } from "../game/scene/parseEditorDocument.js";
export { MAX_ASSET_BOXES } from "../game/scene/partShapes.js";
export { ITEM_SECTIONS } from "../game/scene/sceneItems.js";
export { CONNECT_OPTIONS } from "../host/client/connectWorld.js";
export { LINK_OPTIONS } from "../host/client/hostLink.js";
export { joinRefused } from "../host/client/joinOutcome.js";
export { createRuntimeFeeds } from "../host/client/runtimeFeeds.js";
export { indexRuntimes } from "../host/createGameHost.js";
export { refusalError, requireOk, UNKNOWN_CODE } from "../host/hostRefusal.js";
export { DEFAULT_STORE_TIMEOUT_MS, HOST_POLICY_KEYS } from "../host/hostSettings.js";
export { createMirroredWorld } from "../host/mirroredWorld.js";
export { formatOperationId, OperationLedger, parseOperationId } from "../host/operationLedger.js";
export { MAX_CHUNK_KEY_LENGTH, MAX_ID_LENGTH } from "../host/protocol/messageLimits.js";
export { SOCKET_IO_EVENT } from "../host/protocol/pipe.js";
export { checkRateLimit, KeyedRateWindow, RateWindow } from "../host/rateWindow.js";
export { DEFAULT_JOIN_CODE_LIMITS } from "../host/rooms/codeGuesses.js";
export { Doorman, NO_SUCH_ROOM } from "../host/rooms/doorman.js";
export { normalizeJoinCode } from "../host/rooms/joinCode.js";
export { isWaiting, listingOf, type RoomCharter, roomViewOf, statusWith } from "../host/rooms/roomEntry.js";
export { faultOfAttributes, faultOfFilter } from "../host/rooms/roomFields.js";
export { checkRoomPolicy, type RoomRules, resolveRoomRules, roomsOf } from "../host/rooms/roomRules.js";
export { NO_MORE_ROOMS } from "../host/rooms/roomSurvey.js";
export { suitsChoice, wayIn } from "../host/rooms/wayIn.js";
export { ROUTER_OPTIONS } from "../host/router/createHostRouter.js";
export { identify } from "../host/router/identify.js";
export { planCommand } from "../host/runtime/commandRunner.js";
export { upgradeRow } from "../host/runtime/rowMigrations.js";
export { SHAPES as ROW_SHAPES } from "../host/runtime/runScoped.js";
export {
  type ChatRules,
  checkChannelId,
  checkChatBody,
  GLOBAL_CHANNEL,
  MAX_BODY_LENGTH,
  resolveChatRules,
} from "../host/social/chat/chatPolicy.js";
export { checkFeedEntry } from "../host/social/feeds/feedPolicy.js";
export { clampPose, resolvePoseRules } from "../host/social/presence/clampPose.js";
export { connectSessionPresence } from "../host/social/presence/connectSessionPresence.js";
export { copyPose, findPoseFault } from "../host/social/presence/playerPose.js";
export { connectStatelessWorld, type StatelessClientWorld } from "../host/stateless/connectStatelessWorld.js";
export { type ChunkArea, findViewArea, seatRefusal } from "../host/stateless/seats.js";
export type {
  ArrivedInput,
  SeatAddress,
  StatelessLink,
  StatelessRules,
  StatelessSeat,
  StatelessView,
} from "../host/stateless/statelessTypes.js";
export { type StatelessWorld, withStatelessWorld } from "../host/stateless/statelessWorld.js";
export type { PageChange, WorldPage } from "../host/stateless/worldPages.js";
export { isPadCode, PAD_BUTTON_CODES, PAD_STICK_CODES } from "../input/codes.js";
export { resolveGamepadTuning } from "../input/gamepad.js";
export { checkInputFrame, MAX_POINTED_ID_LENGTH, readInputFrame } from "../input/inputFrame.js";
export { codesOf } from "../input/resolveBindings.js";
export { TOUCH_STICK_RADIUS } from "../input/touchGestures.js";
export { checkVec3 } from "../math/checkVec3.js";
export { rotate } from "../math/quat.js";
export { add, addScaled, cross, lengthOf, subtract } from "../math/vec3.js";
export { MAX_BACKLOG_BYTES } from "../net/watcher.js";
export { FAR_PREFIX } from "../persist/farChunks.js";
export { memoryWorldStores } from "../persist/memoryWorldStores.js";
export { checkIncrements } from "../persist/records/checkWrites.js";
export { journalledPersistence } from "../persist/records/journalledPersistence.js";
export { persistenceOver } from "../persist/records/persistenceOver.js";
export { recordRules } from "../persist/records/recordRules.js";
export type { HeldProfile, RecordStore, ScoreChange, WorldWrite } from "../persist/records/recordStore.js";
export { saves } from "../persist/saveConfig.js";
export { generatedUrl, generatorIdOf } from "../present/assets/assetGenerator.js";
export { copyInput } from "../sim/copyInput.js";
export { TIME_EPSILON } from "../sim/simLoop.js";
