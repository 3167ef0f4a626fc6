const FILE_HOSTS = [
  "files.slack.com",
  "files-origin.slack.com",
  "slack-files.com",
  "files.slack-gov.com",
  "slack-files-gov.com",
];

/** A workspace's or an organisation's own address. */
const SLACK_SITE = /(^|\.)slack(-gov)?\.com$/;

/** Whether the token, or a file, may be sent there. */
export function isFileHost(url: URL, apiUrl: string): boolean {
  if (url.username || url.password || !/^https?:$/.test(url.protocol)) return false;
  if (url.origin === new URL(apiUrl).origin) return true;
  if (url.protocol !== "https:" || url.port) return false;
  const isFileOfSite = SLACK_SITE.test(url.hostname) && url.pathname.startsWith("/files-pri/");
  return isFileOfSite || FILE_HOSTS.includes(url.hostname);
}

/** Slack sends a download that it does not allow to the workspace's own site, to sign in. */
export function isSignInAddress(url: URL): boolean {
  return SLACK_SITE.test(url.hostname) && url.searchParams.has("redir");
}

export function parseUrl(address: string | null | undefined, base?: URL): URL | undefined {
  return address && URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
}
