import { createChatFunctions } from "@jgengine/convex/server";
import { auth } from "./access.js";

export const { messages, sendMessage, pruneChatMessages } = createChatFunctions({ auth, channels: ["global"] });
