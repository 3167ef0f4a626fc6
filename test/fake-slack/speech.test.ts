import { expect, test } from "vitest";
import { startBolt, startWorkspace } from "./harness.ts";

const download = (slack, url, options = {}) =>
  fetch(url, { headers: { authorization: `Bearer ${slack.botToken}` }, ...options });

test("apps, people who use an app, Slack itself and tables have their own shapes", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const app = slack.addApp("Daily");
  const update = await app.postUpdate(channel, "Ada L", { "Any blockers?": "None" });
  expect(update).toMatchObject({
    subtype: "bot_message",
    username: "Ada L",
    text: "*Ada L* posted an update for *Daily stand-up*",
    attachments: [{ title: "Any blockers?", text: "None" }],
  });
  expect(update.user).toBeUndefined();
  expect((await client.bots.info({ bot: update.bot_id })).bot.name).toBe("Daily");
  const { user } = await app.post(channel, "Built");
  expect((await client.users.info({ user })).user.is_bot).toBe(true);
  const through = await ada.post(channel, "Hi", { via: app });
  expect(through).toMatchObject({ user: ada.id, bot_id: app.bot.id });
  expect((await slack.system.post(channel, "Notice")).user).toBe("USLACK");
  const { attachments } = await ada.pasteTable(channel, [["a", "b"]]);
  expect(attachments[0].blocks[0].rows).toMatchObject([[{ text: "a" }, { text: "b" }]]);
});

test("members and users come in pages, with their names", async () => {
  const { slack, client } = await startWorkspace();
  const cy = slack.addUser("cy", { realName: "Cy Twombly", displayName: "", isAdmin: true });
  const channel = slack.addChannel("all").id;
  const pages = [];
  for await (const page of client.paginate("conversations.members", { channel, limit: 3 })) {
    pages.push(page.members);
  }
  expect(pages).toEqual([expect.any(Array), [cy.id]]);
  expect((await client.users.list()).members.at(-1)).toMatchObject({
    is_admin: true,
    is_bot: false,
    profile: { real_name: "Cy Twombly", display_name: "" },
  });
});

test("a clip's transcript comes later, and its preview is partial", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const { heard } = await startBolt(slack);
  const clip = await ada.postClip(channel, `${"so ".repeat(14)}deep dive`);
  const info = async () => (await client.files.info({ file: clip.files[0].id })).file;
  expect(await info()).toMatchObject({ transcription: { status: "processing" } });
  expect((await info()).vtt).toBeUndefined();
  await slack.admin.finishTranscript(clip);
  const { transcription, vtt } = await info();
  expect(transcription).toMatchObject({ status: "complete", preview: { has_more: true } });
  expect(await (await download(slack, vtt)).text()).toMatch(/^WEBVTT\n.*deep\n\n[^\n]+\ndive\n$/s);
  await slack.admin.deleteFile(clip.files[0].id);
  await expect
    .poll(() => heard.map(({ type, subtype }) => subtype ?? type).sort())
    .toEqual(["file_change", "file_deleted", "file_share", "message_changed"]);
});

test("history shows what an outage lost, and pages forwards from `oldest` alone", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const { heard } = await startBolt(slack);
  const old = await ada.post(channel, "old");
  let reply;
  await slack.outage(async () => {
    await ada.edit(old, "edited");
    reply = await ada.post(channel, "reply", { thread: old });
    for (const text of "abc") await ada.post(channel, text);
  });
  expect(slack.events.lost).toHaveLength(5);
  expect(slack.events.counts.retries).toBe(15);
  expect(heard).toHaveLength(1);
  const read = async (range) =>
    (await client.conversations.history({ channel: channel.id, limit: 2, ...range })).messages;
  expect(await read({ oldest: old.ts })).toMatchObject([{ text: "b" }, { text: "a" }]);
  expect(await read({ oldest: old.ts, latest: "9999999999" })).toMatchObject([
    { text: "c" },
    { text: "b" },
  ]);
  expect(await read({ latest: reply.ts })).toMatchObject([
    { text: "edited", edited: { user: ada.id }, reply_count: 1, latest_reply: reply.ts },
  ]);
});

test("the bot deletes only its own messages and files", async () => {
  const { client, ada, channel } = await startWorkspace();
  const theirs = await ada.post(channel, "", { files: [{ name: "a.txt", content: "a" }] });
  await client.filesUploadV2({ channel_id: channel.id, filename: "b.txt", content: "b" });
  const own = channel.timeline[1];
  const remove = ({ ts }) => client.chat.delete({ channel: channel.id, ts });
  const removeFile = ({ files }) => client.files.delete({ file: files[0].id });
  await expect(remove(theirs)).rejects.toThrow("cant_delete_message");
  await expect(removeFile(theirs)).rejects.toThrow("cant_delete_file");
  await removeFile(own);
  await expect(removeFile(own)).rejects.toThrow("file_deleted");
  await remove(own);
  expect(channel.timeline).toEqual([theirs]);
});

test("a download can redirect to another host, which must not get the token", async () => {
  const { slack, ada, channel } = await startWorkspace();
  const files = [{ name: "a.txt", content: "words", download: "redirect" }];
  const url = (await ada.post(channel, "", { files })).files[0].url_private;
  const location = (await download(slack, url, { redirect: "manual" })).headers.get("location");
  expect(await (await fetch(location)).text()).toBe("words");
  expect(await (await download(slack, location)).text()).toBe("token_sent_to_other_host");
});
