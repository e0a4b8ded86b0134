import { createPeerHost, peerPipe } from "@jgengine/ws/peer";
import { fakeRtc } from "../../../ws/src/testing/fakeRtc.fixture.js";
import { createSignalServer } from "../index.js";
import { atEnd } from "./atEnd.fixture.js";

/** A signalling endpoint on a local port, which closes when the test ends. */
export async function serveSignals(options = {}) {
  const signals = createSignalServer({ ...(!options.server && { port: 0 }), ...options });
  atEnd(signals.close);
  await signals.start();
  return signals;
}

/** Hosts and pipes that meet at a real signalling endpoint, over WebRTC in memory. */
export async function peerNetwork() {
  const signals = await serveSignals();
  const rtc = fakeRtc();
  const { peerConnectionFactory } = rtc;
  const common = { signalUrl: `ws://127.0.0.1:${signals.port()}`, gameId: "bank", peerConnectionFactory };
  return {
    signals,
    rtc,
    pipeTo: (options) => peerPipe({ ...common, ...options }),
    async open(options) {
      const opened = await createPeerHost({ ...common, ...options });
      if (opened.ok) atEnd(opened.peerHost.close);
      return opened;
    },
  };
}
