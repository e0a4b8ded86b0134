export interface Settings {
  readonly port: number;
  readonly host: string;
  readonly dataDir: string;
}

/** Reads the server's settings from the environment. An empty variable counts as unset. */
export function readSettings({ PORT, HOST, DATA_DIR }: NodeJS.ProcessEnv): Settings {
  if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65_535)) {
    throw new Error(`PORT must be a whole number from 0 to 65535, not ${JSON.stringify(PORT)}.`);
  }
  return { port: Number(PORT || 3000), host: HOST || "127.0.0.1", dataDir: DATA_DIR || "data" };
}
