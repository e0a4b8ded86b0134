import { createWsBackend, type WsBackend } from "@jgengine/ws";

/** `?player=2` is another guest of the same browser. */
const GUEST_KEY = `builder:guest:${new URLSearchParams(location.search).get("player") ?? ""}`;

/** The socket is beside the page, wherever that is served. */
export function connect(): WsBackend {
  const url = new URL("ws", location.href).href.replace(/^http/, "ws");
  return createWsBackend({ url, token: withStorage((storage) => storage.getItem(GUEST_KEY)) ?? undefined });
}

/** Keeps the token that the host gave this guest, or with none forgets the guest. */
export function keepGuest(token: string | undefined): void {
  withStorage((storage) => (token ? storage.setItem(GUEST_KEY, token) : storage.removeItem(GUEST_KEY)));
}

/** A browser may withhold its storage. The guest then lasts for one visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
