/** Where one guest's token is kept between visits. */
export interface GuestSlot {
  read(): string | undefined;
  write(token: string): void;
  clear(): void;
}

/** Stands in for storage that the browser withholds, so that a guest lasts at least as long as the page. */
const unstored = new Map<string, string>();

/** A token is only ever offered to the address that issued it. Each `userId` names another guest of that address. */
export function guestSlot(wsUrl: string, userId = ""): GuestSlot {
  const key = `jgengine:guest:${JSON.stringify([wsUrl, userId])}`;
  return {
    read: () => unstored.get(key) ?? withStorage((storage) => storage.getItem(key)) ?? undefined,
    write(token) {
      unstored.set(key, token);
      withStorage((storage) => {
        storage.setItem(key, token);
        unstored.delete(key);
      });
    },
    clear() {
      unstored.delete(key);
      withStorage((storage) => storage.removeItem(key));
    },
  };
}

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
