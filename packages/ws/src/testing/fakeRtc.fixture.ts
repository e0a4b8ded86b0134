// WebRTC in memory, as strict as a browser: a message or a buffer that is too large throws.

const MAX_MESSAGE_BYTES = 65_536;
const MAX_BUFFERED_BYTES = 1 << 20;

export class FakeChannel {
  readyState = "connecting";
  bufferedAmount = 0;
  isPaused = false;
  other = undefined;
  queue = [];

  /** Opens two channels to each other. */
  static pair(a = new FakeChannel(), b = new FakeChannel()) {
    Object.assign(a, { other: b, readyState: "open" }).onopen?.();
    Object.assign(b, { other: a, readyState: "open" }).onopen?.();
    return [a, b];
  }

  send(data) {
    if (this.readyState !== "open") throw new Error("The channel is not open.");
    if (data.length > MAX_MESSAGE_BYTES || this.bufferedAmount > MAX_BUFFERED_BYTES) throw new Error("Too much.");
    this.bufferedAmount += data.length;
    this.queue.push(data.slice());
    setImmediate(() => this.deliver());
  }

  deliver() {
    if (this.isPaused) return;
    for (const data of this.queue.splice(0)) {
      const before = this.bufferedAmount;
      this.bufferedAmount -= data.length;
      if (this.other.readyState === "open") this.other.onmessage?.({ data: data.buffer ?? data });
      const threshold = this.bufferedAmountLowThreshold;
      if (before > threshold && this.bufferedAmount <= threshold) this.onbufferedamountlow?.();
    }
  }

  close() {
    if (this.readyState === "closing" || this.readyState === "closed") return;
    this.readyState = "closing";
    setImmediate(() => {
      for (const end of [this, this.other].filter(Boolean)) Object.assign(end, { readyState: "closed" }).onclose?.();
    });
  }
}

/** A `peerConnectionFactory`, with every connection that it has made. They reach each other unless `isBlocked`. */
export function fakeRtc() {
  const network = {
    connections: [],
    isBlocked: false,
    peerConnectionFactory(config) {
      const connection = {
        config,
        channel: new FakeChannel(),
        createDataChannel: () => connection.channel,
        close: () => connection.channel.close(),
        async setLocalDescription() {
          connection.localDescription = { type: connection.remote ? "answer" : "offer", sdp: String(index) };
          setImmediate(() => connection.onicecandidate({ candidate: { candidate: "here" } }));
        },
        async setRemoteDescription({ sdp }) {
          connection.remote = network.connections[sdp];
          if (!connection.remote) throw new Error("Bad SDP.");
        },
        async addIceCandidate() {
          connection.hasRoute = true;
          if (!connection.remote.hasRoute) return;
          if (!network.isBlocked) return void FakeChannel.pair(connection.remote.channel, connection.channel);
          for (const end of [connection, connection.remote]) {
            Object.assign(end, { connectionState: "failed" }).onconnectionstatechange();
          }
        },
      };
      const index = network.connections.push(connection) - 1;
      return connection;
    },
  };
  return network;
}
