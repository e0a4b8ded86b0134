/** A code as it is compared: without case, spaces, dashes or the invisible marks that come with pasted text. */
export function normalizeJoinCode(code: string): string {
  return code
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}_]/gu, "");
}

/** Whether two codes are the same but for their form. It takes no less time for a worse guess. Blanks match nothing. */
export function isSameJoinCode(joinCode: string | undefined, suppliedCode: string | undefined): boolean {
  const expected = normalizeJoinCode(joinCode ?? "");
  const supplied = normalizeJoinCode(suppliedCode ?? "");
  let difference = expected.length ^ supplied.length;
  for (let i = 0; i < expected.length; i++) difference |= expected.charCodeAt(i) ^ supplied.charCodeAt(i);
  return difference === 0 && expected !== "";
}
