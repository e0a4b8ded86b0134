/** Fetches an asset. It throws for a refusal, and for the page with which many servers answer any unknown path. */
export async function fetchBytes(url: string, signal: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const bytes = await response.arrayBuffer();
  if (bytes.byteLength === 0) throw new Error("The file is empty.");
  if (/^\s*<(!doctype html|html|head|body)/i.test(textAt(bytes, 0, 64))) {
    throw new Error("The server sent an HTML page, so the file is probably not there.");
  }
  return bytes;
}

/** Some of a file, read as UTF-8. */
export function textAt(bytes: ArrayBuffer, start: number, end?: number): string {
  return new TextDecoder().decode(bytes.slice(start, end));
}
