// A page that joins a voice channel with push-to-talk, and measures what it hears.

import { createPushToTalk } from "@jgengine/core/multiplayer";
import { createWsBackend, joinVoice } from "@jgengine/ws";

// The two pages talk over loopback, whatever other networks this machine is on.
const { addIceCandidate } = RTCPeerConnection.prototype;
RTCPeerConnection.prototype.addIceCandidate = async function (step) {
  if (step.candidate.includes(" 127.0.0.1 ")) await addIceCandidate.call(this, step);
};

const speakers = [];
window.Audio = class extends Audio {
  constructor() {
    speakers.push(super());
  }
};

const streams = new Map();
const errors = [];
const pushToTalk = createPushToTalk();

async function join(url, userId, ownsAudio) {
  const onError = (error) => errors.push(error.message);
  const backend = createWsBackend({ url, userId, onError });
  await backend.transport.joinServer({ gameId: "lounge", serverId: "lounge" });
  const options = { serverId: "lounge", channelId: "party", pushToTalk, onError };
  if (ownsAudio) {
    options.microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    options.onStream = (from, stream) => (stream ? streams.set(from, stream) : streams.delete(from));
  }
  window.joinCall = () => joinVoice(backend, options);
  window.call = await joinCall();
}

/** The loudest sample from a user in the next `seconds` of the audio clock, or the first that is over `enough`. */
async function peakFrom(userId, seconds, enough = Infinity) {
  const context = new AudioContext();
  const analyser = new AnalyserNode(context, { fftSize: 32_768 });
  const samples = new Float32Array(analyser.fftSize);
  context.createMediaStreamSource(streams.get(userId) ?? speakers[0].srcObject).connect(analyser);
  let peak = 0;
  while (context.currentTime < seconds && peak <= enough) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    analyser.getFloatTimeDomainData(samples);
    peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), peak);
  }
  await context.close();
  return peak;
}

Object.assign(window, { join, peakFrom, pushToTalk, speakers, streams, errors });
