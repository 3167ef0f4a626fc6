// What a browser shows during an installation. The pages load nothing, and run no script.

import { escapeUTF8 } from "entities";

export const PAGE_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
};

const ASK_ADMIN = "Ask whoever runs this Buzzbingo to";

/** Each has its status, and its cause and fix. */
const PROBLEMS = {
  cancelled: [403, "You cancelled the installation in Slack."],
  "wrong-state": [
    400,
    "This installation has expired, or it began in another browser. Start again, allow cookies, and finish within ten minutes.",
  ],
  "no-state": [
    400,
    "This installation did not begin on Buzzbingo's own page, so it cannot be checked. Start from the button below, and choose one workspace.",
  ],
  "no-code": [400, "Slack sent no permission to install. An admin may have to approve the app."],
  "used-code": [400, "Slack's permission to install has expired, or was already used."],
  "org-wide": [
    400,
    "Buzzbingo keeps each workspace's games and counts apart, so it cannot be installed for a whole organisation. Remove it from the organisation, then add it to each workspace that wants it.",
  ],
  "wrong-client": [
    500,
    `Slack does not accept this bot's credentials. ${ASK_ADMIN} check SLACK_CLIENT_ID and SLACK_CLIENT_SECRET.`,
  ],
  "wrong-address": [
    500,
    `Slack does not accept this bot's address. ${ASK_ADMIN} check PUBLIC_URL and the app's Redirect URLs.`,
  ],
  "wrong-key": [
    500,
    `This bot's key is not the one that its database was encrypted with. ${ASK_ADMIN} check ENCRYPTION_KEY.`,
  ],
  failed: [
    502,
    `Slack or this bot's database failed. Try again in a minute. If it fails again, the bot's log has the cause.`,
  ],
} as const;

export type Problem = keyof typeof PROBLEMS;

const STYLE = `
  :root { color-scheme: light dark; font: 1.1rem/1.5 system-ui, sans-serif }
  main { max-width: 32rem; margin: 15vh auto; padding: 0 1rem }
  h1 { line-height: 1.2 }
  a { display: inline-block; padding: .6rem 1.2rem; border-radius: .4rem; background: #5c4400;
      color: #fff; font-weight: 600; text-decoration: none }`;

export function installPage(about: string, authorizeUrl: string): string {
  return page("Buzzbingo", `<p>${about}</p><a href="${escapeUTF8(authorizeUrl)}">Add to Slack</a>`);
}

export function installedPage(firstStep: string, workspace = "your workspace"): string {
  return page(`Buzzbingo is installed in ${workspace}`, `<p>${firstStep}</p>`);
}

export function problemPage(
  problem: Problem,
  installUrl: string,
): { status: number; html: string } {
  const [status, explanation] = PROBLEMS[problem];
  const body = `<p>${explanation}</p><p>Nothing was stored.</p>
    <a href="${escapeUTF8(installUrl)}">Start again</a>`;
  return { status, html: page("Buzzbingo was not installed", body) };
}

function page(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeUTF8(title)}</title>
<style>${STYLE}</style>
<main><h1>${escapeUTF8(title)}</h1>${body}</main>
</html>`;
}
