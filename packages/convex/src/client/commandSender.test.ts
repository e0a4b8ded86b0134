import { expect, test } from "bun:test";
import { CommandSender } from "./commandSender.js";

test("a world that is left among many is forgotten, and is still never sent a number twice", async () => {
  const [sender, sent] = [new CommandSender("c"), []];
  const run = (serverId) => sender.run(serverId, async (opId) => void (serverId === "home" && sent.push(opId)));
  for (const serverId of ["home", "other", "home"]) await run(serverId);
  for (let room = 0; room < 64; room++) await run(`${room}`);
  await run("home");
  expect(sent).toEqual(["c:1", "c:2", "c:68"]);
});
