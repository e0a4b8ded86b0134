// A process that joins the bank, and closes its world when its standard input ends. It must then exit by itself.
import { once } from "node:events";
import { connectWorld } from "@jgengine/ws";
import { bank } from "./bank.fixture.js";

const joined = await connectWorld({ url: `ws://127.0.0.1:${process.argv[2]}`, game: bank, userId: "ann" });
console.log(joined.ok ? JSON.stringify(await joined.world.run("paint", "hi")) : joined.reason);
await once(process.stdin.resume(), "end");
await joined.world?.close();
// This fires only if something else keeps the process alive.
setTimeout(() => process.exit(1), 10_000).unref();
