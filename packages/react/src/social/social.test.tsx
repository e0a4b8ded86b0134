import { expect, test } from "bun:test";
import { act } from "react";
import { ChatPanel, Lobby, useChat, useLeaderboard } from "../index.js";
import { mount } from "../mount.fixture.js";

function createChat() {
  const chat = {
    listeners: new Map(),
    sent: [],
    subscribe(channelId, onChange) {
      chat.listeners.set(channelId, onChange);
      return () => chat.listeners.delete(channelId);
    },
    send: (channelId, body) => new Promise((answer) => chat.sent.push({ channelId, body, answer })),
  };
  return chat;
}

test("markup in a line or a name stays text, and another channel starts empty", async () => {
  const { render, find } = mount();
  const chat = createChat();
  await render(<ChatPanel chat={chat} />);
  act(() => chat.listeners.get("global")([{ id: "1", fromUserId: "<i>ann", body: "<img src=x>" }]));
  expect([find("[role=log]").textContent, find("img, i")]).toEqual(["<i>ann <img src=x>", null]);
  await render(<ChatPanel chat={chat} channelId="team" />);
  expect([find("[role=log]").textContent, [...chat.listeners.keys()]]).toEqual(["", ["team"]]);
});

test("useChat follows a channel while there is a chat, and has no lines without one", async () => {
  const { render, container } = mount();
  const chat = createChat();
  const Lines = ({ chat }) => useChat(chat, "team").map(({ body }) => body);
  await render(<Lines chat={chat} />);
  act(() => chat.listeners.get("team")([{ body: "one" }, { body: "two" }]));
  expect(container.textContent).toBe("onetwo");
  await render(<Lines />);
  expect([container.textContent, chat.listeners.size]).toEqual(["", 0]);
});

test("a refused line comes back with its reason, before what was typed since", async () => {
  const { render, find, type, submit } = mount();
  const chat = createChat();
  await render(<ChatPanel chat={chat} />);
  await submit("form");
  type("input", "hello");
  await submit("form");
  expect([chat.sent.map(({ body }) => body), find("input").value]).toEqual([["hello"], ""]);
  type("input", "there");
  await act(async () => chat.sent[0].answer({ ok: false, reason: "message-too-long", detail: "Too long." }));
  expect([find("input").value, find("[role=alert]").textContent]).toEqual(["hello there", "Too long."]);
});

test("a lobby lists rooms as text, and gives each way of choosing one", async () => {
  const { render, find, click, submit, until } = mount();
  const rooms = [
    { serverId: "a", label: "<b>Den</b>", memberCount: 1, slotsPerServer: 2 },
    { serverId: "b", memberCount: 2, slotsPerServer: 2 },
  ];
  const [asked, choices] = [[], []];
  const backend = { browse: async (request) => asked.push(request) && rooms };
  await render(
    <Lobby backend={backend} gameId="g" filter={{ mode: "duel" }} onChoose={(choice) => choices.push(choice)} />,
  );
  await until(() => find("li"));
  expect(asked).toEqual([{ gameId: "g", filter: { mode: "duel" } }]);
  expect(find("ul").textContent).toBe("<b>Den</b> 1 / 2 Joinb 2 / 2 Full");

  await click("li:first-child button");
  await click("li:last-child button");
  await click("section > button");
  find("[name=code]").value = " 7KQ2M ";
  await submit("[aria-label='Join by code']");
  find("[name=label]").value = "Ours";
  await click("[name=private]");
  await submit("[aria-label='Create a room']");
  const attributes = { label: "Ours", visibility: "private", mode: "duel" };
  expect(choices).toEqual([{ serverId: "a" }, {}, { code: "7KQ2M" }, { attributes }]);
});

test("a leaderboard keeps its last answer through a failure, and recovers", async () => {
  const { render, until } = mount();
  let answer = async () => [{ userId: "ann", value: 1 }];
  const leaderboards = { getTop: () => answer() };
  let seen = null;
  function Board() {
    seen = useLeaderboard(leaderboards, { serverId: "s", stat: "gold" }, 1);
    return null;
  }
  await render(<Board />);
  await until(() => seen.data);
  answer = () => Promise.reject(new Error("Refused", { cause: { reason: "rate-limited" } }));
  await until(() => seen.refusal);
  expect(seen).toEqual({ data: [{ userId: "ann", value: 1 }], refusal: { reason: "rate-limited" } });
  answer = async () => [];
  await until(() => !seen.refusal);
  expect(seen.data).toEqual([]);
});
