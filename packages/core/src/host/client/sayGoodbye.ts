import type { HostLink } from "./hostLink.js";

const LEAVE_TIMEOUT_MS = 2000;

/** Asks a ready link's host to take its user out of a world. It resolves at the answer, at a drop, or after a moment. */
export function sayGoodbye(link: HostLink, serverId: string): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      cancel();
      link.listeners.delete(listener);
      resolve();
    };
    const cancel = link.scheduler.after(LEAVE_TIMEOUT_MS, finish);
    const listener = { onDrop: finish };
    link.listeners.add(listener);
    link.request({ t: "leave", serverId }, finish);
  });
}
