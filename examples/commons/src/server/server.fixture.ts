import { spawnExample } from "../../../server/src/spawnExample.fixture.js";

export const spawnServer = (env) => spawnExample("commons", env);
