export { createGameHost, type GameHost, type GameHostOptions, type HostChangeEvent } from "@jgengine/ws";
