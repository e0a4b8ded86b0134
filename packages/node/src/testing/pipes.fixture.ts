import { createServer } from "node:http";
import { createHostRouter, loopbackPipe, socketIoPipe, webSocketPipe } from "@jgengine/ws";
import { Server } from "socket.io";
import { io as openSocket } from "socket.io-client";
import { createGameSocketIoServer, createGameWsServer, guestAuth, listen } from "../index.js";
import { atEnd } from "./atEnd.fixture.js";
import { peerNetwork } from "./peers.fixture.js";

const authenticate = guestAuth({ secret: "a secret of the pipes' tests" });

const overSocketIo = (transport) => async (host) => {
  const http = createServer();
  const io = new Server(http);
  atEnd(() => Promise.all([io.close(), http.closeAllConnections()]));
  const { close } = createGameSocketIoServer({ io, host, authenticate });
  await listen(http, 0, "127.0.0.1");
  const connect = (url, options) => openSocket(url, { ...options, transports: [transport] });
  return { close, pipe: socketIoPipe(`http://127.0.0.1:${http.address().port}`, connect) };
};

/** Each way to reach a host. It gives a `pipe` for guests, and the `close` of the serving end. */
export const PIPES = {
  async loopback(host) {
    const router = createHostRouter({ host, authenticate });
    return { close: router.close, pipe: loopbackPipe(router) };
  },
  async WebSocket(host) {
    const server = createGameWsServer({ host, authenticate, port: 0 });
    await server.start();
    return { close: server.close, pipe: webSocketPipe(`ws://127.0.0.1:${server.port()}`) };
  },
  "socket.io by WebSocket": overSocketIo("websocket"),
  "socket.io by polling": overSocketIo("polling"),
  async "a data channel"(host) {
    const { open, pipeTo } = await peerNetwork();
    const { peerHost } = await open({ host });
    return { close: peerHost.close, pipe: pipeTo({ code: peerHost.code }) };
  },
};

/** A pipe that can be told to lose the answer to the next request of some type, and the connection with it. */
export function cuttable(pipe) {
  let doomedType: string | undefined;
  const factory = (handlers) => {
    let doomedId: number | undefined;
    let isCut = false;
    const inner = pipe({
      ...handlers,
      onMessage(data) {
        if (doomedId !== undefined && !isCut && typeof data === "string" && JSON.parse(data).id === doomedId) {
          isCut = true;
          factory.cuts++;
          inner.close();
          handlers.onClose();
        }
        // Nothing of the request's effects gets through, either.
        if (doomedId === undefined) handlers.onMessage(data);
      },
    });
    return {
      close: () => inner.close(),
      send(data) {
        const { t, id } = JSON.parse(data);
        if (t === doomedType) [doomedType, doomedId] = [undefined, id];
        inner.send(data);
      },
    };
  };
  return Object.assign(factory, {
    cuts: 0,
    cutNext(type) {
      doomedType = type;
    },
  });
}
