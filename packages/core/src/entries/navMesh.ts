export type {
  NavAgentEvent,
  NavAgentState,
  NavAgentStatus,
  NavAgents,
  NavAgentsContext,
  NavAgentsOptions,
  NavFailure,
  NavMoveOptions,
} from "../ai/nav/agents/agentTypes.js";
export { defineNavAgents } from "../ai/nav/agents/defineNavAgents.js";
export { createNavMesh } from "../ai/nav/createNavMesh.js";
export type { NavLink, NavMeshData } from "../ai/nav/navMeshData.js";
export type {
  NavMesh,
  NavPath,
  NavPathLink,
  NavPathOptions,
  NavPathReason,
  NavRaycast,
  NavSnapOptions,
} from "../ai/nav/navMeshTypes.js";
export { type SolidBox, solidBoxes } from "../ai/tactics/solidBoxes.js";
