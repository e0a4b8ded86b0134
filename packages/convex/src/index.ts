export { type ConvexGameClient, type ConvexGameTransportConfig, watchConvexQuery } from "./client/convexGameClient.js";
export * from "./server.js";
