import { KeyedRateWindow } from "../rateWindow.js";
import { type ChatOptions, type ChatRules, resolveChatRules } from "./chat/chatPolicy.js";
import { createFeedWriteGate, type FeedWriteGate } from "./feeds/feedPolicy.js";
import { type PoseSyncRules, resolvePoseRules } from "./presence/clampPose.js";

/** What a host allows in chat, feeds and presence. */
export interface SocialPolicy {
  /** @capability Limit chat, or turn it off */
  readonly chat?: ChatOptions;
  /** The feeds that members may write and read. By default there are none. */
  readonly allowedFeedActions?: readonly string[];
  /** What it leaves out is as in `DEFAULT_POSE_RULES`. */
  readonly poseRules?: Partial<PoseSyncRules>;
}

/** The keys of `SocialPolicy`. */
export const SOCIAL_POLICY_KEYS: readonly (keyof SocialPolicy)[] = ["chat", "allowedFeedActions", "poseRules"];

/** A host's policy once it is checked, and the limits that a user has across all of its worlds. */
export interface SocialRules {
  readonly chat: ChatRules;
  readonly feedGate: FeedWriteGate;
  readonly poses: PoseSyncRules;
  readonly limiters: Readonly<Record<"chat" | "feed" | "leaderboard", KeyedRateWindow>>;
}

/** Throws if the policy is malformed. */
export function createSocialRules(policy: SocialPolicy): SocialRules {
  const chat = resolveChatRules(policy.chat);
  return {
    chat,
    feedGate: createFeedWriteGate(policy.allowedFeedActions),
    poses: resolvePoseRules(policy.poseRules),
    limiters: {
      chat: new KeyedRateWindow(chat.rateLimit),
      feed: new KeyedRateWindow({ count: 30, perMs: 10_000 }),
      leaderboard: new KeyedRateWindow({ count: 60, perMs: 10_000 }),
    },
  };
}
