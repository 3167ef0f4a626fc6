// One workspace runs on a bot token. Several install the bot with Add to Slack.
import type { FakeSlack, Team } from "../../src/fake-slack/fake-slack.ts";

/** In one organisation they share a bot user, so only the workspace's id tells them apart. */
export const ORGANISATION = { enterpriseId: "E0GRID" };

/** Nothing listens here: `install` goes to a replica's own port, as a proxy in front of it would. */
const PUBLIC_URL = "http://127.0.0.1:9";

export function addWorkspaces(slack: FakeSlack, count: number): Team[] {
  const options = { ...ORGANISATION, installed: false };
  const others = Array.from({ length: count - 1 }, (_, at) =>
    slack.addWorkspace(`w${at}`, options),
  );
  return [slack, ...others];
}

export function accessSettings(slack: FakeSlack, count: number): Record<string, string> {
  if (count === 1) return { SLACK_BOT_TOKEN: slack.botToken };
  return {
    SLACK_CLIENT_ID: slack.clientId,
    SLACK_CLIENT_SECRET: slack.clientSecret,
    PUBLIC_URL,
    ENCRYPTION_KEY: "5e".repeat(32),
  };
}

export async function install(team: Team, port: number | undefined): Promise<void> {
  const origin = `http://127.0.0.1:${port}`;
  const { url, cookie } = await team.consent(`${origin}/slack/install`);
  const response = await fetch(url.replace(PUBLIC_URL, origin), { headers: { cookie } });
  const page = await response.text();
  if (!response.ok) throw new Error(`an installation failed: ${page}`);
}
