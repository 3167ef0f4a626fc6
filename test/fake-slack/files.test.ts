import { expect, test } from "vitest";
import { startBolt, startWorkspace } from "./harness.ts";

const notes = { name: "my notes.txt", content: "héllo" };

test("a download needs the token, or it ends on the sign-in page", async () => {
  const { slack, ada, channel } = await startWorkspace();
  const { files } = await ada.post(channel, "", { files: [notes] });
  const url = `${files?.[0]?.url_private_download}`;
  const withToken = await fetch(url, { headers: { authorization: `Bearer ${slack.botToken}` } });
  expect(await withToken.text()).toBe("héllo");
  const without = await fetch(url);
  expect([without.status, without.redirected]).toEqual([200, true]);
  expect(await without.text()).toContain("Sign in");
});

test("files are listed by channel with their shares, until they are deleted", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const parent = await ada.post(channel, "parent");
  const share = await ada.post(channel, "", { thread: parent, files: [notes] });
  const secret = await ada.post(slack.addChannel("s", { private: true, bot: false }), "", {
    files: [notes],
  });
  expect((await client.files.list({ channel: channel.id })).files).toMatchObject([
    { size: 6, shares: { public: { [channel.id]: [{ ts: share.ts, thread_ts: parent.ts }] } } },
  ]);
  await expect(client.files.info({ file: `${secret.files?.[0]?.id}` })).rejects.toThrow(
    "file_not_found",
  );
  const file = `${share.files?.[0]?.id}`;
  await slack.admin.deleteFile(file);
  expect(share.files).toEqual([{ id: file, mode: "tombstone" }]);
  await expect(client.files.info({ file })).rejects.toThrow("file_deleted");
});

test("a Slack Connect stub has only its id until files.info is asked", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const { heard } = await startBolt(slack);
  const id = `${(await ada.post(channel, "", { files: [{ ...notes, stub: true }] })).files?.[0]?.id}`;
  await expect
    .poll(() => heard[0]?.files)
    .toEqual([{ id, mode: "file_access", file_access: "check_file_info" }]);
  expect((await client.files.info({ file: id })).file?.name).toBe(notes.name);
});

test("an upload lands in its thread, unless uploads are forbidden", async () => {
  const { slack, client, ada, channel } = await startWorkspace();
  const parent = await ada.post(channel, "parent");
  const upload = () => client.files.getUploadURLExternal({ filename: "a.csv", length: 6 });
  const { upload_url, file_id } = await upload();
  await fetch(upload_url, { method: "POST", body: "a,é\r\n" });
  const where = { channel_id: channel.id, thread_ts: parent.ts };
  await client.files.completeUploadExternal({ ...where, files: [{ id: file_id }] });
  const id = channel.replies(parent.ts)[0].files[0].id;
  expect(String(slack.workspace.files.get(id)?.content)).toBe("a,é\r\n");
  slack.faults.always("files.getUploadURLExternal", { error: "file_uploads_disabled" });
  await expect(upload()).rejects.toThrow("file_uploads_disabled");
});
