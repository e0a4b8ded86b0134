import type { HostRouter, TransportPipeFactory } from "@jgengine/core/host";

/** A pipe to a router in the same process, for tests and for a player who hosts. It delivers on the microtask queue. */
export function loopbackPipe(router: HostRouter): TransportPipeFactory {
  return ({ onOpen, onMessage, onClose }) => {
    let open = true;
    const close = (): void => {
      if (!open) return;
      open = false;
      queueMicrotask(() => {
        connection.close();
        onClose();
      });
    };
    const connection = router.connect({
      isLocal: true,
      send(data) {
        if (open) queueMicrotask(() => onMessage(data));
      },
      close,
    });
    if (open) queueMicrotask(onOpen);
    return {
      send(data) {
        if (open) queueMicrotask(() => connection.handleRaw(data));
      },
      close,
    };
  };
}
