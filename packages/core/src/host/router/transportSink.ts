import type { FrameSink } from "../../net/watcher.js";
import type { PipeData } from "../protocol/pipe.js";
import type { HostRouterTransport } from "./routerTypes.js";

/** The sending half of a connection. A broadcast reaches each client's transport through this one small object. */
export class TransportSink implements FrameSink {
  readonly releasesFrames: boolean;
  private isClosed = false;

  constructor(
    private readonly transport: HostRouterTransport,
    private readonly onError: (error: unknown) => void,
  ) {
    this.releasesFrames = transport.releasesFrames === true && transport.bufferedAmount !== undefined;
  }

  send(data: PipeData): void {
    try {
      if (!this.isClosed) this.transport.send(data);
    } catch (error) {
      this.onError(error);
    }
  }

  backlog(): number {
    return this.transport.bufferedAmount?.() ?? 0;
  }

  /** Sends nothing more. */
  close(): void {
    this.isClosed = true;
  }
}
