// A module of its own, so that bundlers load it, and the social client with it, only for presence-only games.
export { connectPresence } from "@jgengine/ws";
