import { createWsBackend, type WsBackend } from "@jgengine/ws";

/** A socket's token is a secret and a Convex guest's id is not, so one is never taken for the other. */
const GUEST_KIND = import.meta.env.VITE_CONVEX_URL ? "convex-guest" : "guest";
/** `?player=2` is another guest of the same browser. */
const GUEST_KEY = `builder:${GUEST_KIND}:${new URLSearchParams(location.search).get("player") ?? ""}`;

/** The socket is beside the page, wherever that is served. */
export function connect(): WsBackend {
  const url = new URL("ws", location.href).href.replace(/^http/, "ws");
  return createWsBackend({ url, token: keptGuest() });
}

export function keptGuest(): string | undefined {
  return withStorage((storage) => storage.getItem(GUEST_KEY)) ?? undefined;
}

/** Keeps what the host knows this guest by, or with none forgets the guest. */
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
