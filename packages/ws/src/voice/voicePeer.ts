/** One step of setting up a connection. Those that are made together travel as one signal. */
type Step = { readonly description?: RTCSessionDescriptionInit; readonly candidate?: RTCIceCandidateInit };

/** What a peer takes from its call. */
export interface VoicePeerOptions {
  /** Of any two members exactly one offers, so offers never cross. */
  readonly offers: boolean;
  readonly iceServers: RTCIceServer[] | undefined;
  readonly microphone: MediaStream | null;
  /** Whether to play what arrives. */
  readonly plays: boolean;
  isTransmitting(): boolean;
  send(signal: unknown): Promise<void>;
  onStream(stream: MediaStream): void;
  onError(error: unknown): void;
}

const GATHER_MS = 30;
const MAX_RESTARTS = 3;
const NO_ROUTE = "No route to another member was found. Across the internet, give joinVoice iceServers.";

/** The audio between this member of a voice channel and one other. */
export class VoicePeer {
  private readonly connection: RTCPeerConnection;
  private readonly speaker = new Audio();
  private readonly unsent: Step[] = [];
  private sender: RTCRtpSender | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private turn: Promise<void> = Promise.resolve();
  private restarts = 0;

  constructor(private readonly options: VoicePeerOptions) {
    const connection = new RTCPeerConnection({ iceServers: options.iceServers ?? [] });
    this.connection = connection;
    connection.onicecandidate = ({ candidate }) => candidate && this.say({ candidate: candidate.toJSON() });
    connection.ontrack = ({ track }) => track.kind === "audio" && this.hear(new MediaStream([track]));
    connection.onconnectionstatechange = () => this.follow();
    if (!options.offers) return;
    connection.onnegotiationneeded = () => this.inTurn(() => this.describe());
    this.speakThrough(connection.addTransceiver("audio"));
  }

  get state(): RTCPeerConnectionState {
    return this.connection.connectionState;
  }

  /** Takes a signal of the other member's, which may be anything. */
  receive(signal: unknown): void {
    this.inTurn(async () => {
      for (const { description, candidate } of signal as Step[]) {
        if (candidate) await this.connection.addIceCandidate(candidate);
        else if (description) await this.accept(description);
      }
    });
  }

  /** Starts or stops sending. It takes the track away rather than disable it, as other calls may share that track. */
  transmit(): void {
    const { microphone, isTransmitting } = this.options;
    const track = isTransmitting() ? microphone?.getAudioTracks()[0] : undefined;
    this.sender?.replaceTrack(track ?? null).catch((error) => this.fail(error));
  }

  close(): void {
    clearTimeout(this.timer);
    this.connection.close();
    this.speaker.srcObject = null;
  }

  private async accept(description: RTCSessionDescriptionInit): Promise<void> {
    await this.connection.setRemoteDescription(description);
    if (description.type !== "offer") return;
    const audio = this.connection.getTransceivers().find(({ receiver }) => receiver.track.kind === "audio");
    if (audio && !this.sender) this.speakThrough(audio);
    await this.describe();
  }

  private speakThrough(transceiver: RTCRtpTransceiver): void {
    transceiver.direction = "sendrecv";
    this.sender = transceiver.sender;
    this.transmit();
  }

  private async describe(): Promise<void> {
    await this.connection.setLocalDescription();
    this.say({ description: this.connection.localDescription?.toJSON() });
  }

  private hear(stream: MediaStream): void {
    // Chromium feeds a remote stream to Web Audio only while an element plays it, so there always is one.
    this.speaker.muted = !this.options.plays;
    this.speaker.srcObject = stream;
    this.speaker.play().catch((error) => this.fail(error));
    this.options.onStream(stream);
  }

  private follow(): void {
    if (this.state === "connected") this.restarts = 0;
    if (this.state !== "failed") return;
    if (this.restarts++ === 0) this.fail(new Error(NO_ROUTE));
    if (this.options.offers && this.restarts <= MAX_RESTARTS) this.connection.restartIce();
  }

  private say(step: Step): void {
    if (this.state === "closed" || this.unsent.push(step) > 1) return;
    this.timer = setTimeout(
      () => this.options.send(this.unsent.splice(0)).catch((error) => this.fail(error)),
      GATHER_MS,
    );
  }

  private inTurn(work: () => Promise<void>): void {
    this.turn = this.turn.then(work).catch((error) => this.fail(error));
  }

  private fail(error: unknown): void {
    if (this.state !== "closed") this.options.onError(error);
  }
}
