import type { TerritoryCell, TerritoryView } from "@jgengine/core/world/territory";
import type { ReactNode } from "react";
import { BUILDINGS, type Kind } from "../../rules/catalog.js";
import { deedOf, land } from "../../rules/sites.js";
import { groundAt } from "../../rules/terrain.js";
import { formatCoins } from "../words.js";
import { Settler } from "./Settler.js";

const GROUND_NAMES = { water: "Sea", sand: "Beach", grass: "Meadow", forest: "Forest", rock: "Rocks" };

interface InspectorProps {
  readonly cell: TerritoryCell;
  readonly chunks: TerritoryView["chunks"];
  readonly userId: string;
  readonly run: (command: string, input: unknown) => unknown;
}

/** Whose a cell is, and what the player may do about it. */
export function Inspector({ cell, chunks, userId, run }: InspectorProps): ReactNode {
  const view = { chunks };
  const claim = land.claimAt(view, cell);
  const building = land.objectAt(view, cell);
  const deed = building && deedOf(building);
  const role = claim ? land.roleOn(view, claim.ownerId, userId) : "viewer";
  const { editors } = land.rolesOf(view, userId);
  const offer = (label: ReactNode, command: string, input: unknown, key?: string): ReactNode => (
    <button key={key} type="button" onClick={() => run(command, input)}>
      {label}
    </button>
  );

  return (
    <section className="card inspector" aria-label="Selected cell">
      <h2>
        {building ? BUILDINGS[building.catalogId as Kind].name : GROUND_NAMES[groundAt(cell)]} at {cell.x}, {cell.z}
      </h2>
      <p>{claim ? <Settler userId={claim.ownerId} /> : "Nobody"} owns this.</p>
      {role === "editor" && <p className="quiet">They let you build on their land.</p>}
      {deed && <p className="quiet">It earns its builder {formatCoins(deed.income)} a minute.</p>}
      {deed &&
        role !== "viewer" &&
        offer("Take down, for half back", "demolish", {
          ...claim?.occupiedBy,
          kind: building.catalogId,
          builderId: deed.builderId,
        })}
      {role === "owner" && !claim?.occupiedBy && offer("Sell, for half back", "release", cell)}
      {claim &&
        role !== "owner" &&
        !editors.includes(claim.ownerId) &&
        offer("Let them build on my land", "setRole", { userId: claim.ownerId, role: "editor" })}
      {editors.map((id) =>
        offer(
          <>
            Stop <Settler userId={id} /> building on my land
          </>,
          "setRole",
          { userId: id, role: "viewer" },
          id,
        ),
      )}
    </section>
  );
}
