import { hostExample } from "jgengine-example-server";
import { game } from "../rules/game.js";

await hostExample({ title: "Playground", game, pageFolder: new URL("../page", import.meta.url) });
