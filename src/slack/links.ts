export interface MessageAddress {
  readonly message: string;
  readonly thread: string | null;
}

/** Made here because `chat.getPermalink` would cost a call for every square. */
export function permalink(workspaceUrl: string, channel: string, at: MessageAddress): string {
  const url = new URL(`archives/${channel}/p${at.message.replace(".", "")}`, workspaceUrl);
  if (at.thread)
    url.search = new URLSearchParams({ thread_ts: at.thread, cid: channel }).toString();
  return url.href;
}
