const MAX_WARNINGS = 1000;
const warned = new Set<string>();

/** Warns of a subject once in a page's life, however often the game is mounted. */
export function warnOnce(subject: string, detail: unknown): void {
  if (warned.has(subject) || warned.size >= MAX_WARNINGS) return;
  warned.add(subject);
  console.warn(`JGengine: ${subject}.`, detail);
}

/** A URL as it is reported. One that holds its own data is cut short. */
export function shortUrl(url: string): string {
  return url.startsWith("data:") ? `${url.slice(0, 60)}…` : url;
}
