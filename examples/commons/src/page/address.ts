const query = new URLSearchParams(location.search);

/** `?solo` plays without a server. */
export const isSolo = query.has("solo");

/** `?player=2` is another guest of the same browser. */
export const player = query.get("player") || undefined;

/** The socket is beside the page, wherever that is served. */
export const wsUrl = isSolo ? undefined : new URL("ws", location.href).href.replace(/^http/, "ws");
