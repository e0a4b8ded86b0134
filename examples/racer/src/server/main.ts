import { hostExample } from "jgengine-example-server";
import { game } from "../rules/game.js";

await hostExample({ title: "Racer", game, pageFolder: new URL("../page", import.meta.url) });
