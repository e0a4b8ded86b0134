import { loopbackPipe } from "../index.js";

/** One client's way to the router: a `loopbackPipe` that records its traffic, and can be cut or made to lose it. */
export function faultyWire(currentRouter) {
  const wire = {
    /** Control messages, parsed, and world frames, as bytes. */
    sent: [],
    received: [],
    connections: [],
    offline: false,
    /** What the host is told that this client has left unread. */
    backlog: 0,
    /** Picks the messages to lose, in either direction. */
    loses: (_message) => false,
    frames: () => wire.received.filter((message) => message instanceof Uint8Array),
    cut: () => wire.connections.at(-1).close(),
    /** Cuts the connection in place of delivering the first message that `matches`. */
    cutAt(matches) {
      const connection = () => wire.connections.at(-1);
      wire.loses = (message) => {
        if (!matches(message)) return false;
        wire.loses = () => false;
        connection().close();
        return true;
      };
    },
    /** Closes the client's end alone, and gives the end that the host still believes in. */
    halfOpen() {
      const connection = wire.connections.at(-1);
      connection.abandon();
      return connection;
    },
    pipe(handlers) {
      if (wire.offline) {
        queueMicrotask(handlers.onClose);
        return { send() {}, close() {} };
      }
      let abandoned = false;
      const passes = (data, log) => {
        const message = typeof data === "string" ? JSON.parse(data) : data;
        if (abandoned || wire.loses(message)) return false;
        return log.push(message) > 0;
      };
      const connect = (transport) => currentRouter().connect({ ...transport, bufferedAmount: () => wire.backlog });
      const inner = loopbackPipe({ connect })({
        ...handlers,
        onMessage: (data) => passes(data, wire.received) && handlers.onMessage(data),
      });
      wire.connections.push({
        ...inner,
        abandon() {
          abandoned = true;
          handlers.onClose();
        },
      });
      return { send: (data) => passes(data, wire.sent) && inner.send(data), close: () => abandoned || inner.close() };
    },
  };
  return wire;
}
