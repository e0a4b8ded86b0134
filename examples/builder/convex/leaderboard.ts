import { createLeaderboardFunctions } from "@jgengine/convex/server";
import { auth } from "./access.js";

export const { getTop, getProfile } = createLeaderboardFunctions({ auth });
