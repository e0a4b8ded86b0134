import { checkNumber } from "@jgengine/core/internal";
import type { ClaimedCell, Footprint, Territory, TerritoryCell, TerritoryView } from "@jgengine/core/world/territory";
import type { ReactNode } from "react";
import { useGridFocus } from "../useGridFocus.js";

const MAX_SIDE = 128;

/** What `TerritoryGrid` takes. */
export interface TerritoryGridProps {
  readonly territory: Territory;
  /** Those of `area`, and the user's roles. */
  readonly chunks: TerritoryView["chunks"];
  readonly userId: string;
  /** The cells to show, at most 128 each way. */
  readonly area: Required<Footprint>;
  readonly onSelect: (cell: TerritoryCell, claim: ClaimedCell | null) => void;
  readonly renderCell?: (cell: TerritoryCell, claim: ClaimedCell | null) => ReactNode;
  /** What a screen reader says of a cell. Defaults to its place and its owner's id. */
  readonly describeCell?: (cell: TerritoryCell, claim: ClaimedCell | null) => string;
  readonly label?: string;
}

/**
 * Land as a table of buttons, unstyled, as `.jg-territory`. It is one tab stop, in which the arrow keys move. Each
 * button has `data-role`, which is the user's build role there or `free`, and `data-occupied` if it is built on.
 * @capability Show land as a grid that works by keyboard
 */
export function TerritoryGrid(props: TerritoryGridProps): ReactNode {
  const { territory, chunks, userId, area, onSelect, renderCell, describeCell = describe, label = "Land" } = props;
  const [columns, rows] = (["width", "depth"] as const).map((side) =>
    Array.from({ length: checkNumber(`area.${side}`, area[side], 1, MAX_SIDE) }, (_, index) => index),
  );
  const focus = useGridFocus(columns.length, columns.length * rows.length);

  function cellAt(column: number, row: number): ReactNode {
    const cell = { x: area.x + column, z: area.z + row };
    const claim = territory.claimAt({ chunks }, cell);
    return (
      <td key={column}>
        <button
          type="button"
          {...focus.cell(row * columns.length + column)}
          aria-label={describeCell(cell, claim)}
          data-role={claim ? territory.roleOn({ chunks }, claim.ownerId, userId) : "free"}
          data-occupied={claim?.occupiedBy ? "" : undefined}
          onClick={() => onSelect(cell, claim)}
        >
          {renderCell?.(cell, claim)}
        </button>
      </td>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern is a table with this role
    <table className="jg-territory" role="grid" aria-label={label} onKeyDown={focus.move}>
      <tbody>
        {rows.map((row) => (
          <tr key={row}>{columns.map((column) => cellAt(column, row))}</tr>
        ))}
      </tbody>
    </table>
  );
}

function describe({ x, z }: TerritoryCell, claim: ClaimedCell | null): string {
  return `${x}, ${z}: ${claim ? `owned by ${claim.ownerId}` : "free"}${claim?.occupiedBy ? ", built on" : ""}`;
}
