export type {
  ObjectSlotRejection,
  ObjectSlotResult,
  ObjectSlotTransfer,
  SceneObjectSlots,
} from "../gameplay/items/inventoryTypes.js";
