import { flat } from "@jgengine/core";

export const ground = flat({ bounds: { w: 90, d: 90 } });
