/** Waits for `work`, or rejects after `timeoutMs` with a message that starts with `problem`. */
export async function inTime(problem: string, timeoutMs: number, work: () => Promise<void>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`${problem}, ${timeoutMs} ms.`)), timeoutMs);
  });
  await Promise.race([work(), late]).finally(() => clearTimeout(timer));
}
