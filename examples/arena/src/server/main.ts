import { hostExample } from "jgengine-example-server";
import { game } from "../rules/game.js";

await hostExample({ title: "Arena", game, pageFolder: new URL("../page", import.meta.url), spectators: true });
