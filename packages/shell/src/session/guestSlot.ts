/** Where one guest's token is kept between visits. */
export interface GuestSlot {
  read(): string | undefined;
  write(token: string): void;
  clear(): void;
}

/** Stands in for storage that the browser withholds, so that a guest lasts at least as long as the page. */
const unstored = new Map<string, string>();

/**
 * A token is only ever offered to the address that issued it, and to those listed with it. It is kept under each, so
 * that the guest outlasts a change to the list. Each `userId` names another guest.
 */
export function guestSlot(
  wsUrl: string | readonly string[],
  userId = "",
  area: "localStorage" | "sessionStorage" = "localStorage",
): GuestSlot {
  const withStorage = <T>(use: (storage: Storage) => T): T | undefined => {
    try {
      return use(window[area]);
    } catch {
      return undefined;
    }
  };
  const keys = [wsUrl].flat().map((url) => `jgengine:guest:${JSON.stringify([url, userId])}`);
  const read = (key: string): string | undefined =>
    unstored.get(key) ?? withStorage((storage) => storage.getItem(key)) ?? undefined;
  return {
    read: () => keys.map(read).find((token) => token !== undefined),
    write(token) {
      for (const key of keys) {
        unstored.set(key, token);
        withStorage((storage) => {
          storage.setItem(key, token);
          unstored.delete(key);
        });
      }
    },
    clear() {
      for (const key of keys) {
        unstored.delete(key);
        withStorage((storage) => storage.removeItem(key));
      }
    },
  };
}
