import type { ClientPlatform } from "../platform.js";

/** Enough for a world that moves twice while it is being looked for. */
const MAX_HOPS = 3;

/** Picks the URL of each connection: the one that a host just named, or else the known ones in turn. */
export class HostRoute {
  /** The URLs that the client was given. */
  readonly given: readonly string[];
  /** The URL of the latest connection. */
  current: string | undefined;
  private named: string | undefined;
  /** The last owner that was not among the given URLs. It may outlive them all. */
  private learned: string | undefined;
  private turn = -1;
  private hops = 0;

  /** Throws unless it is given one or more `ws:` or `wss:` URLs. */
  constructor(
    private readonly platform: ClientPlatform,
    urls: string | readonly string[],
  ) {
    this.given = Array.isArray(urls) ? [...new Set(urls)] : [urls];
    if (this.given.length === 0) throw new TypeError("url is an empty list. Give at least one.");
    for (const url of this.given) {
      if (this.platform.isSocketUrl(url)) continue;
      throw new TypeError(`url must be like "ws://host:port" or "wss://host", not ${JSON.stringify(url)}.`);
    }
  }

  /** Whether the next connection goes where a host said. */
  get isRedirected(): boolean {
    return this.named !== undefined;
  }

  /** Makes `url` the next, or gives the reason why it must not be. */
  follow(url: unknown): string | undefined {
    if (!this.platform.isSocketUrl(url)) return "That is not a ws: or wss: URL.";
    if (isSecure(this.current) && !isSecure(url)) return "A client does not go from wss: to ws:.";
    if (this.hops === MAX_HOPS) return `The client was sent on ${MAX_HOPS} times in a row. Check each publicUrl.`;
    this.hops++;
    this.named = url;
    return undefined;
  }

  next(): string {
    const { named } = this;
    this.named = undefined;
    this.current = named ?? this.nextKnown();
    return this.current;
  }

  /** Says that the current URL has the world. */
  settle(): void {
    this.hops = 0;
    if (this.current !== undefined && !this.given.includes(this.current)) this.learned = this.current;
    // Should this host fail, every other is tried before it is again.
    this.turn = this.known().indexOf(this.current as string);
  }

  /** A route for another connection, which starts from where this one is. */
  fork(): HostRoute {
    return Object.assign(new HostRoute(this.platform, this.given), { current: this.current, turn: this.turn });
  }

  private nextKnown(): string {
    const known = this.known();
    this.hops = 0;
    this.turn = (this.turn + 1) % known.length;
    return known[this.turn];
  }

  known(): readonly string[] {
    return this.learned === undefined ? this.given : [...this.given, this.learned];
  }
}

function isSecure(url = ""): boolean {
  return /^wss:/i.test(url);
}
