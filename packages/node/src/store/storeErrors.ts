import { messageOf } from "@jgengine/core/internal";

/** A file whose content is not what a store wrote, as opposed to one that the system failed to read. */
export class UnreadableFileError extends Error {
  constructor(path: string, problem: string, options?: ErrorOptions) {
    super(`Cannot read the saved world: ${path} ${problem}. Nothing was changed.`, options);
  }
}

/** The error for a frame that is not sound. */
export function damagedRecord(path: string, offset: number): UnreadableFileError {
  return new UnreadableFileError(path, `is damaged in the record at byte ${offset}`);
}

/** Decodes part of a file. A right checksum does not show that a store wrote it, so any failure is damage at `place`. */
export function decodePart<T>(path: string, place: string, decode: () => T): T {
  try {
    return decode();
  } catch (cause) {
    throw new UnreadableFileError(path, `is damaged in ${place}`, { cause });
  }
}

/** An error that says what could not be done, followed by the message of its cause. */
export function failure(what: string, cause: unknown): Error {
  return new Error(`${what}: ${messageOf(cause)}`, { cause });
}

/** Whether this is a system error with one of the codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** Handles the rejection of a tidying step that nothing depends on, or one that another caller is told of. */
export function ignore(): void {}
