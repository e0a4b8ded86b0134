// Rows whose both sides are in a package's own test, at a smaller value of the row's option: its file, and its name.
export const ELSEWHERE = {
  "Sockets of a server": [
    "node/src/createGameWsServer",
    "maxConnections turns one more away, until another has closed",
  ],
  "Rooms of a signalling endpoint": [
    "node/src/signal/createSignalServer",
    "only the key gets a code back, and rooms are bounded",
  ],
  "Guests of a peer host": ["node/src/signal/peers", "each obstacle has its own reason"],
  "Sounds at once": [
    "shell/src/audio/audio",
    "audio unlocks and follows a game, and its engine renders what it should",
  ],
  // This one has no option, and is at its real value.
  "Redirections in a row": ["ws/src/failover", "follows three redirections in a row and no more"],
};
