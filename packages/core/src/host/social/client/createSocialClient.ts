import { checkOptions } from "../../../base/checkOptions.js";
import type { LeaderboardEntry } from "../../../persist/records/hostRecords.js";
import { copyInput } from "../../../sim/copyInput.js";
import type { HostLink } from "../../client/hostLink.js";
import type { TopicBoard } from "../../client/topicBoard.js";
import { requireOk } from "../../hostRefusal.js";
import { checkChannelId } from "../chat/chatPolicy.js";
import { checkFeedEntry } from "../feeds/feedPolicy.js";
import { createPoseSyncGate, type PoseSyncTuning } from "../presence/poseSyncGate.js";
import type { SocialRequest } from "../socialProtocol.js";
import type { SocialClient, WsChatSync, WsVoiceSync } from "./socialClient.js";
import { WorldSocial } from "./worldSocial.js";

/** The social side of the worlds whose boards `boardOf` gives. */
export function createSocialClient(
  link: HostLink,
  boardOf: (serverId: string) => TopicBoard,
  poseTuning?: Partial<PoseSyncTuning>,
): SocialClient {
  // Each lasts as long as its board.
  const worlds = new WeakMap<TopicBoard, WorldSocial>();

  function at(serverId: string): WorldSocial {
    const board = boardOf(serverId);
    const world = worlds.get(board) ?? new WorldSocial(link, board, serverId, createPoseSyncGate(poseTuning));
    worlds.set(board, world);
    return world;
  }

  async function ask<T = void>(serverId: string, request: SocialRequest): Promise<T> {
    return requireOk("The request", await at(serverId).requests.ask(request)).result as T;
  }

  const chatSync: WsChatSync = {
    subscribe: (serverId, channelId, onChange) =>
      at(serverId).chat.subscribe({ channel: "chat", channelId }, (lines) => onChange([...lines])),
    async send(serverId, channelId, body) {
      const request = { t: "chatSend", channelId, body, messageId: link.platform.randomId() } as const;
      const outcome = checkChannelId(channelId) ?? (await at(serverId).requests.ask(request));
      const isHuge = !outcome.ok && outcome.reason === "payload-too-large";
      return isHuge ? { ok: false, reason: "message-too-long", detail: "The message is too long." } : outcome;
    },
  };

  const voiceSync: WsVoiceSync = {
    subscribe(serverId, channelId, onChange) {
      let told: string | undefined;
      return at(serverId).voice.subscribe({ channel: "voice", channelId }, ({ participants }) => {
        const json = JSON.stringify(participants);
        if (json === told) return;
        told = json;
        onChange([...participants]);
      });
    },
    join: async (serverId, channelId, streamId) => at(serverId).enterVoice("voiceJoin", channelId, streamId),
    publish: async (serverId, channelId, streamId) => at(serverId).enterVoice("voicePublish", channelId, streamId),
    leave: async (serverId, channelId) => at(serverId).leaveVoice(channelId),
    signal: async (serverId, channelId, to, signal) =>
      ask(serverId, { t: "voiceSignal", channelId, to, signal: requireOk("The signal", copyInput(signal)).input }),
    subscribeSignals(serverId, channelId, onSignal) {
      // The update that is given at once has been heard before.
      let isListening = false;
      const stop = at(serverId).voice.subscribe({ channel: "voice", channelId }, ({ signals = [] }) => {
        if (isListening) for (const signal of signals) onSignal(signal);
      });
      isListening = true;
      return stop;
    },
  };

  return {
    get userId() {
      return link.userId;
    },
    chatSync,
    chatSyncFor: (serverId) => ({
      subscribe: (channelId, onChange) => chatSync.subscribe(serverId, channelId, onChange),
      send: (channelId, body) => chatSync.send(serverId, channelId, body),
    }),
    presenceSync: {
      subscribe: (serverId, onChange) =>
        at(serverId).presence.subscribe({ channel: "presence" }, (rows) => onChange([...rows.values()])),
      syncPose: (serverId, pose) => at(serverId).poses.take(pose),
    },
    voiceSync,
    leaderboards: {
      async getTop(query) {
        checkOptions("getTop", query, ["serverId", "stat", "scope", "limit"]);
        const { serverId, stat, scope = "global", limit } = query;
        return ask<LeaderboardEntry[]>(serverId, { t: "leaderboardTop", stat, scope, limit });
      },
      async getProfile(query) {
        checkOptions("getProfile", query, ["serverId"]);
        return ask<Record<string, number>>(query.serverId, { t: "leaderboardProfile" });
      },
    },
    feeds: {
      subscribeFeed: ({ serverId, action }, onChange) =>
        boardOf(serverId).subscribe<unknown[]>(
          { channel: "feed", action },
          (entries) => entries && onChange({ action, entries: [...entries] }),
        ),
    },
    async pushFeedEntry(change) {
      checkOptions("pushFeedEntry", change, ["serverId", "action", "entry"]);
      return ask(change.serverId, {
        t: "pushFeed",
        action: change.action,
        entry: requireOk("The feed entry", checkFeedEntry(change.entry)).entry,
      });
    },
  };
}
