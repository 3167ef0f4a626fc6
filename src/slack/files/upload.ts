import type { Bot } from "../bot.ts";
import type { Message } from "../views/blocks.ts";
import { isUploadHost, parseUrl } from "./hosts.ts";
import { transfer } from "./transfer.ts";

/**
 * Hands Slack a file that nobody sees yet, and returns its id; undefined if Slack wants it sent
 * to a host that is not its own. The SDK's `filesUploadV2` would send it, and the token, anywhere.
 */
export async function stageUpload(
  { api, readers, log }: Bot,
  filename: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<string | undefined> {
  const ticket = await api.files.getUploadURLExternal({ filename, length: bytes.length });
  const url = parseUrl(ticket.upload_url);
  if (!url || !isUploadHost(url, api.slackApiUrl)) {
    log.warn({ host: url?.host }, "not uploading to a host that is not Slack's");
    return undefined;
  }
  return transfer(readers.signal, async (signal) => {
    const { ok, status } = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/octet-stream" },
      body: bytes,
      redirect: "error",
      signal,
    });
    if (!ok) throw new Error(`upload failed with status ${status}`);
    return ticket.file_id;
  });
}

/** An upload takes no metadata, so the marker by which `findPost` knows it is a block's id. */
export async function shareUpload(
  { api }: Bot,
  id: string,
  to: { channel: string; thread: string; marker: string },
  caption: Message,
): Promise<void> {
  await api.files.completeUploadExternal({
    files: [{ id }],
    channel_id: to.channel,
    thread_ts: to.thread,
    blocks: caption.payload.blocks.map((block, index) =>
      index === 0 ? { ...block, block_id: to.marker } : block,
    ),
  });
}
