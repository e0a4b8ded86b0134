import { hostExample } from "jgengine-example-server";

await hostExample({ title: "Survivor", pageFolder: new URL("../page", import.meta.url) });
