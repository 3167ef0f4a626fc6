const FILE_HOSTS = [
  "files.slack.com",
  "files-origin.slack.com",
  "slack-files.com",
  "files.slack-gov.com",
  "slack-files-gov.com",
];

/** A workspace's or an organisation's own address. */
const SLACK_SITE = /(^|\.)slack(-gov)?\.com$/;

/** Whether the token may be sent there. */
export function isFileHost(url: URL, apiUrl: string): boolean {
  const isFileOfSite = SLACK_SITE.test(url.hostname) && url.pathname.startsWith("/files-pri/");
  return isAllowed(url, apiUrl, isFileOfSite || FILE_HOSTS.includes(url.hostname));
}

/** Whether a redirect may go there, without the token. Such an address carries its own signature. */
export function isEdgeHost(url: URL, apiUrl: string): boolean {
  // A Slack on loopback has no second host, so its other name stands for one.
  const local = apiUrl.replace("//127.0.0.1:", "//localhost:");
  return isAllowed(url, local, url.hostname.endsWith(".slack-edge.com"));
}

/** An upload carries no token, and Slack does not say which of its hosts will take it. */
export function isUploadHost(url: URL, apiUrl: string): boolean {
  return isFileHost(url, apiUrl) || isAllowed(url, apiUrl, SLACK_SITE.test(url.hostname));
}

/** Slack sends a download that it does not allow to the workspace's own site, to sign in. */
export function isSignInAddress(url: URL): boolean {
  return SLACK_SITE.test(url.hostname) && url.searchParams.has("redir");
}

export function parseUrl(address: string | null | undefined, base?: URL): URL | undefined {
  return address && URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
}

function isAllowed(url: URL, apiUrl: string, isSlacks: boolean): boolean {
  if (url.username || url.password || !/^https?:$/.test(url.protocol)) return false;
  return (
    url.origin === new URL(apiUrl).origin || (isSlacks && url.protocol === "https:" && !url.port)
  );
}
