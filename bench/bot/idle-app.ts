// The yardstick: a Bolt app as it comes, whose one listener does nothing.
import { App, LogLevel } from "@slack/bolt";

const {
  SLACK_BOT_TOKEN: token,
  SLACK_APP_TOKEN: appToken,
  SLACK_API_URL: slackApiUrl,
} = process.env;
if (!slackApiUrl) throw new Error("this app is started by the benchmark, against the fake Slack");

const app = new App({
  token,
  appToken,
  socketMode: true,
  logLevel: LogLevel.ERROR,
  clientOptions: { slackApiUrl },
});
app.event("message", async () => {});
await app.start();
