type Test = (name: string, body: () => void) => void;

const { process } = globalThis as { process?: { env: Record<string, string>; versions: Record<string, string> } };
/** In a variable, so that no bundler or compiler looks for the runners that are not installed. */
const runner = process?.env.VITEST ? "vitest" : process?.versions.bun ? "bun:test" : "node:test";

/** The `test` of whichever runner is loading this. */
export const testOfRunner: Test = (await import(/* @vite-ignore */ runner)).test;
