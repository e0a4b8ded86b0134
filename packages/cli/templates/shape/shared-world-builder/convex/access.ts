import type { JgAuthMode } from "@jgengine/convex/server";

/** With `ALLOW_ANONYMOUS=true` in the deployment, anyone can play as anyone. Without it, players must sign in. */
export const auth: JgAuthMode = process.env.ALLOW_ANONYMOUS === "true" ? "anonymous" : "required";
