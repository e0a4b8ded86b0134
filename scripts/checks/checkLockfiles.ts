/** The two lockfiles of a repository. */
export interface Lockfiles {
  text: string;
  binary: Buffer;
  /** The binary lockfile as `bun bun.lockb` prints it, in Yarn's format. */
  printedBinary: string;
}

/** Addresses in either lockfile, and each registry package whose version or hash is in only one of them. */
export function checkLockfiles({ text, binary, printedBinary }: Lockfiles): string[] {
  const problems = Object.entries({ "bun.lock": text, "bun.lockb": binary })
    .filter(([, content]) => content.includes("://"))
    .map(([file]) => `${file} holds a URL`);
  const inText = packagesOfText(text);
  const inBinary = packagesOfYarn(printedBinary);
  for (const entry of new Set([...inText, ...inBinary])) {
    if (inText.has(entry) && inBinary.has(entry)) continue;
    problems.push(`only ${inText.has(entry) ? "bun.lock" : "bun.lockb"} has ${entry}; run \`npm run lockfiles\``);
  }
  return problems;
}

function packagesOfText(text: string): Set<string> {
  const { packages } = Bun.JSONC.parse(text) as { packages: Record<string, [id: string, ...rest: unknown[]]> };
  const fetched = Object.values(packages).filter(([id]) => !id.includes("@workspace:"));
  return new Set(fetched.map((entry) => `${entry[0]} ${entry.at(-1)}`));
}

function packagesOfYarn(text: string): Set<string> {
  const entries = new Set<string>();
  for (const block of text.split("\n\n")) {
    const name = /^"?(?:\S+@npm:)?(@?[^@\s"]+)@/m.exec(block)?.[1];
    const version = /^ {2}version "(.+)"/m.exec(block)?.[1];
    const hash = /^ {2}integrity (.+)/m.exec(block)?.[1];
    if (version && !version.startsWith("workspace:")) entries.add(`${name}@${version} ${hash}`);
  }
  return entries;
}
