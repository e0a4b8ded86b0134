import { hostExample } from "jgengine-example-server";
import { runtime } from "../rules/runtime.js";

await hostExample({ title: "Builder", runtime, pageFolder: new URL("../page", import.meta.url) });
