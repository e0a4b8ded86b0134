import type { ItemStack, Outcome } from "@jgengine/core";
import { actionLabel } from "@jgengine/core/input";
import { checkWhole } from "@jgengine/core/internal";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useId,
  useState,
  useSyncExternalStore,
} from "react";
import { type ExplainRefusal, explainRefusal, refusalOfError } from "../../explainRefusal.js";
import { useInventory } from "../../hooks.js";
import { useGameContext } from "../../provider.js";
import { useGridFocus } from "../../useGridFocus.js";
import { Styles } from "../skin/Styles.js";
import { handOf } from "./hand.js";
import { INVENTORY_STYLES } from "./inventoryStyles.js";
import { Slot } from "./Slot.js";

/** A move that the player asks for, named as `inventory.move` takes it. An owner is named only if its grid has one. */
export type InventoryMove = {
  readonly fromId: string;
  readonly fromSlot: number;
  readonly toId: string;
  readonly toSlot: number;
  readonly fromOwnerId?: string;
  readonly toOwnerId?: string;
};

/** What `InventoryGrid` takes. */
export interface InventoryGridProps {
  readonly inventoryId: string;
  /** Defaults to the local player. */
  readonly ownerId?: string;
  /** Defaults to 6, or fewer if there are fewer slots. */
  readonly columns?: number;
  /** Runs the game's command for a stack put down here. A refusal is shown. Without it, nothing can be moved. */
  readonly onMove?: (move: InventoryMove) => Promise<Outcome> | undefined;
  /** Called when a slot is pressed, unless that puts a stack down. */
  readonly onSelect?: (slot: number, stack: ItemStack | null) => void;
  /** A slot to mark, such as a hotbar's. */
  readonly selected?: number;
  /** An item's picture. Defaults to its name. */
  readonly renderItem?: (stack: ItemStack) => ReactNode;
  /** Defaults to the id in words. */
  readonly nameOf?: (itemId: string) => string;
  /** What a screen reader says of a slot, counted from 0. */
  readonly describeSlot?: (slot: number, stack: ItemStack | null) => string;
  readonly explain?: ExplainRefusal;
  readonly label?: string;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "trunc" } as Intl.NumberFormatOptions);

/**
 * An inventory's slots. A stack is dragged, or picked up with one press and put down with another, in this grid or any
 * other. It is one tab stop, in which arrows move, Enter presses and Escape lets go. It changes nothing by itself.
 * @capability Show a bag or a hotbar whose stacks can be dragged
 */
export function InventoryGrid(props: InventoryGridProps): ReactNode {
  const { inventoryId, ownerId, onMove, onSelect, selected, renderItem, nameOf = actionLabel, explain } = props;
  const { label = actionLabel(inventoryId), describeSlot = describe } = props;
  const slots = useInventory(inventoryId, ownerId);
  const columns = Math.min(checkWhole("InventoryGrid's columns", props.columns ?? 6, 1), slots.length);
  const focus = useGridFocus(columns, slots.length);
  const hand = handOf(useGameContext());
  const grid = useId();
  const readHeld = (): ReturnType<typeof hand.get> => (hand.get()?.grid === grid ? hand.get() : null);
  const held = useSyncExternalStore(hand.subscribe, readHeld, readHeld);
  const [refusal, setRefusal] = useState<string>();

  const isStale =
    held && (slots[held.slot]?.itemId !== held.itemId || held.inventoryId !== inventoryId || held.ownerId !== ownerId);
  useEffect(() => void (isStale && hand.set(null)), [isStale, hand]);
  useEffect(() => () => void (hand.get()?.grid === grid && hand.set(null)), [hand, grid]);

  function describe(slot: number, stack: ItemStack | null): string {
    return `Slot ${slot + 1}: ${stack ? `${nameOf(stack.itemId)}, ${stack.count}` : "empty"}`;
  }

  function lift(slot: number): void {
    const stack = slots[slot];
    setRefusal(undefined);
    hand.set(stack && onMove ? { grid, inventoryId, ownerId, slot, itemId: stack.itemId } : null);
  }

  async function press(slot: number): Promise<void> {
    const from = hand.get();
    if (!from || !onMove) {
      lift(slot);
      return onSelect?.(slot, slots[slot]);
    }
    hand.set(null);
    setRefusal(undefined);
    if (from.inventoryId === inventoryId && from.ownerId === ownerId && from.slot === slot) return;
    try {
      const outcome = await onMove({
        fromId: from.inventoryId,
        fromSlot: from.slot,
        toId: inventoryId,
        toSlot: slot,
        ...(from.ownerId !== undefined && { fromOwnerId: from.ownerId }),
        ...(ownerId !== undefined && { toOwnerId: ownerId }),
      });
      if (outcome && !outcome.ok) setRefusal(explainRefusal(outcome, explain));
    } catch (error) {
      setRefusal(explainRefusal(refusalOfError(error), explain));
    }
  }

  function takeKey(event: KeyboardEvent<HTMLTableElement>): void {
    focus.move(event);
    if (event.key !== "Escape" || !hand.get()) return;
    event.stopPropagation();
    hand.set(null);
  }

  function cellAt(slot: number): ReactNode {
    const stack = slots[slot];
    const isHeld = held?.slot === slot;
    return (
      <td key={slot}>
        <Slot
          {...focus.cell(slot)}
          title={stack ? nameOf(stack.itemId) : undefined}
          aria-label={describeSlot(slot, stack)}
          aria-pressed={isHeld || slot === selected}
          data-held={isHeld ? "" : undefined}
          isDraggable={stack !== null && onMove !== undefined}
          onPress={() => void press(slot)}
          onLift={() => lift(slot)}
          onLetGo={() => hand.set(null)}
        >
          {stack && (renderItem?.(stack) ?? <span className="jg-stack-name">{nameOf(stack.itemId)}</span>)}
          {stack && stack.count > 1 && <b className="jg-stack-count">{compact.format(stack.count)}</b>}
        </Slot>
      </td>
    );
  }

  const indexes = [...slots.keys()];
  const rowStarts = indexes.filter((slot) => slot % columns === 0);
  return (
    <div className="jg-part jg-inventory" style={{ "--jg-columns": columns } as CSSProperties}>
      <Styles name="inventory" css={INVENTORY_STYLES} />
      {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is a table with this role */}
      <table role="grid" aria-label={label} onKeyDown={takeKey}>
        <tbody>
          {rowStarts.map((first) => (
            <tr key={first}>{indexes.slice(first, first + columns).map(cellAt)}</tr>
          ))}
        </tbody>
      </table>
      <p className="jg-inventory-refusal" role="status">
        {refusal}
      </p>
    </div>
  );
}
