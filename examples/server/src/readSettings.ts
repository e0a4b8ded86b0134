export interface Settings {
  readonly port: number;
  readonly host: string;
  readonly dataDir: string;
  /** Takes the place of `dataDir`. */
  readonly databaseUrl: string | undefined;
  /** This very host's socket, as players reach it. */
  readonly publicUrl: string | undefined;
  readonly allowedOrigins: readonly string[];
  /** Takes the place of the secret that is kept with the save. */
  readonly guestSecret: string | undefined;
  /** Opens `/metrics` and `/status` to those who have it. */
  readonly monitorToken: string | undefined;
}

/** Reads the server's settings from the environment. An empty variable counts as unset. */
export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const { PORT, HOST, DATA_DIR, DATABASE_URL, PUBLIC_URL, ALLOWED_ORIGINS, GUEST_SECRET, MONITOR_TOKEN } = env;
  if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65_535)) {
    throw new Error(`PORT must be a whole number from 0 to 65535, not ${JSON.stringify(PORT)}.`);
  }
  // Neither of these two is repeated in its message, which may end up in a log.
  if (DATABASE_URL && !/^postgres(ql)?:\/\//.test(DATABASE_URL)) {
    throw new Error("DATABASE_URL must be like postgres://user:password@host:5432/database.");
  }
  if (GUEST_SECRET && GUEST_SECRET.length < 16) throw new Error("GUEST_SECRET must have at least 16 characters.");
  return {
    port: Number(PORT || 3000),
    host: HOST || "127.0.0.1",
    dataDir: DATA_DIR || "data",
    databaseUrl: DATABASE_URL || undefined,
    publicUrl: PUBLIC_URL ? socketUrlOf(PUBLIC_URL) : undefined,
    allowedOrigins: ALLOWED_ORIGINS?.split(/[\s,]+/).filter(Boolean) ?? [],
    guestSecret: GUEST_SECRET || undefined,
    monitorToken: MONITOR_TOKEN || undefined,
  };
}

/** Takes the address of the page, or of the socket beside it. */
function socketUrlOf(address: string): string {
  if (!/^(http|ws)s?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Error(`PUBLIC_URL must be like https://one.example.com, not ${JSON.stringify(address)}.`);
  }
  const { protocol, host, pathname } = new URL(address);
  return `${protocol.replace("http", "ws")}//${host}${pathname.replace(/(\/ws)?\/*$/, "")}/ws`;
}
