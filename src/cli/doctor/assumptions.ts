// What the bot assumes about Slack, and how to try each. docs/setup.md has the same list.
import { setTimeout } from "node:timers/promises";
import { MINUTE, SECOND } from "../../core/time.ts";
import type { Switch } from "../../runtime/feature.ts";
import { type Message, note } from "../../slack/blocks.ts";
import { listedShares } from "../../slack/files/slack-file.ts";
import { downloadFile, shareUpload, stageUpload } from "../../slack/files/transfer.ts";
import { readMessages, readPage } from "../../slack/history.ts";
import type { Slack } from "../../slack/identity.ts";
import type { SlackFile } from "../../slack/incoming-message.ts";
import { permalink } from "../../slack/links.ts";
import { findPost, type Posted, postOnce } from "../../slack/posts.ts";
import { type BingoSamples, SAMPLE_FILE, sampleBloopers, samplePhrase } from "./samples.ts";

/** One run of the checks. What it makes is noted here, so that it can be removed. */
export interface Trial {
  readonly slack: Slack;
  readonly signal: AbortSignal;
  /** The post whose thread holds the rest. */
  readonly parent: Posted;
  readonly samples: BingoSamples;
  readonly posts: string[];
  card?: Posted;
  file?: string;
}

interface Assumption {
  readonly text: string;
  /** What it means for the bot if this is not so, and what to do. */
  readonly fix: string;
  readonly feature?: Switch;
  /** The result of an earlier check that this one builds on. */
  readonly needs?: "card" | "file";
  /** Resolves to what is wrong, if anything is. */
  check(trial: Trial): Promise<string | false | undefined>;
}

export const PARENT_MARKER = "buzzbingo-check";
const FILE_MARKER = "buzzbingo-check-file";
const REPORT = "Please report this line.";
const NO_TABLE = `The bot falls back to plain rows, so games work. ${REPORT}`;
const NO_UPLOAD = "Without uploads, /blooper shows only its largest groups and words export fails.";
const MAY_DOUBLE = `After a crash, a post may be sent twice. ${REPORT}`;

export const ASSUMPTIONS: readonly Assumption[] = [
  {
    text: "This host's clock agrees with Slack's",
    fix: "The bot follows Slack's clock, but turn on NTP.",
    async check({ parent }) {
      const ahead = Date.now() - Number(parent.ts) * SECOND;
      return Math.abs(ahead) > MINUTE && `it is off by ${Math.round(ahead / SECOND)} s`;
    },
  },
  accepts("an opening", ({ opening }) => opening, `No round can be announced. ${REPORT}`),
  {
    text: "Slack takes a card as a table",
    fix: NO_TABLE,
    async check(trial) {
      trial.card = await postSample(trial, trial.samples.card);
      return false;
    },
  },
  {
    text: "A card's table can be redrawn",
    fix: NO_TABLE,
    needs: "card",
    async check({ slack, samples, parent, card = parent }) {
      await slack.api.chat.update({ ...card, ...samples.playedCard.payload, parse: "none" });
      return false;
    },
  },
  accepts("the largest card", ({ largestCard }) => largestCard, NO_TABLE),
  accepts("a live card of buttons", ({ liveCard }) => liveCard, `/bingo live will fail. ${REPORT}`),
  accepts("a result", ({ result }) => result, NO_TABLE),
  { ...accepts("a buzz-phrase", samplePhrase, `/buzz will fail. ${REPORT}`), feature: "buzz" },
  {
    ...accepts("a list of bloopers", sampleBloopers, `/blooper will fail. ${REPORT}`),
    feature: "blooper",
  },
  {
    text: "The Home tab and the forms are valid",
    fix: `They may not open. /bingo and /bingo set do the same. ${REPORT}`,
    async check({ slack, samples }) {
      for (const view of samples.views) await slack.api.blocks.validate({ view });
      return false;
    },
  },
  {
    text: "The bot may add a reaction",
    fix: "Leave /bingo set reactions off.",
    async check({ slack, parent }) {
      await slack.api.reactions.add({ channel: parent.channel, timestamp: parent.ts, name: "bee" });
      return false;
    },
  },
  {
    text: "A link that the bot makes is Slack's own link to the message",
    fix: `The links on cards may lead nowhere. ${REPORT}`,
    async check({ slack, parent: { channel, ts } }) {
      const ours = permalink(slack.identity.workspaceUrl, channel, { message: ts, thread: null });
      const theirs = (await slack.api.chat.getPermalink({ channel, message_ts: ts })).permalink;
      return theirs?.split("?")[0] !== ours && `${ours} is not ${theirs}`;
    },
  },
  {
    text: "A page of a thread starts at the oldest reply asked for",
    fix: `After an outage, the bot may miss replies in a long thread. ${REPORT}`,
    async check(trial) {
      const { slack, parent, posts } = trial;
      // The order shows only if there are more replies than fit on the page.
      while (posts.length < 4) await postSample(trial, note("A sample reply."));
      const [oldest, ...later] = posts;
      const query = { channel: parent.channel, thread: parent.ts, oldest, pageSize: 2 };
      const replies = (await readPage(slack, query)).messages.filter(({ ts }) => ts !== parent.ts);
      const isInOrder = replies.length > 0 && replies.every(({ ts }, at) => ts === later[at]);
      return !isInOrder && "it has other replies, or another order";
    },
  },
  {
    text: "An upload goes to a host that the bot knows, and is allowed",
    fix: `${NO_UPLOAD} Let apps upload files, and allow files.slack.com in any firewall.`,
    async check(trial) {
      const { slack, signal, parent } = trial;
      const id = await stageUpload(slack, signal, SAMPLE_FILE.name, SAMPLE_FILE.bytes);
      if (!id) return "the host is unknown";
      const to = { channel: parent.channel, thread: parent.ts, marker: FILE_MARKER };
      await shareUpload(slack, id, to, note("A sample file."));
      trial.file = id;
      return false;
    },
  },
  {
    text: "Slack soon says where a file is shared",
    fix: `The bot then searches the history, which is slower. ${REPORT}`,
    needs: "file",
    async check(trial) {
      const { channel } = trial.parent;
      const isShared = async (): Promise<boolean> =>
        listedShares(await fileInfo(trial), channel).length > 0;
      return !(await soon(trial, isShared)) && "it lists no share";
    },
  },
  {
    text: "A channel's list of files soon has a new file",
    fix: "A file in a thread may need its link, or the Find bloopers shortcut.",
    needs: "file",
    async check(trial) {
      const { slack, parent, file } = trial;
      const query = { channel: parent.channel, ts_from: `${Math.floor(Number(parent.ts))}` };
      const isListed = async (): Promise<boolean | undefined> =>
        (await slack.api.files.list(query)).files?.some(({ id }) => id === file);
      return !(await soon(trial, isListed)) && "it is not listed";
    },
  },
  {
    text: "A download comes from a host that the bot knows, byte for byte",
    fix: "No file can be read. Allow files.slack.com and *.slack-edge.com in any firewall. For foreign-host, please report this line.",
    needs: "file",
    async check(trial) {
      const got = await downloadFile(trial.slack, trial.signal, await fileInfo(trial));
      if (!got.ok) return got.reason;
      return Buffer.compare(got.bytes, SAMPLE_FILE.bytes) !== 0 && "the bytes differ";
    },
  },
  {
    text: "History gives a post back with its marker",
    fix: MAY_DOUBLE,
    async check({ slack, parent: { channel, ts } }) {
      const [post] = await readMessages(slack, { channel, oldest: ts, latest: ts, maxPages: 1 });
      return (
        !JSON.stringify([post?.metadata, post?.blocks]).includes(PARENT_MARKER) &&
        "the marker is gone"
      );
    },
  },
  {
    text: "A thread gives a file's caption back with its marker",
    fix: MAY_DOUBLE,
    needs: "file",
    async check({ slack, parent, posts }) {
      const marked = { marker: FILE_MARKER, createdAt: Number(parent.ts) * SECOND };
      const found = await findPost(slack, marked, { channel: parent.channel, thread: parent.ts });
      if (found) posts.push(found.ts);
      return !found && "the marker is gone";
    },
  },
];

function accepts(what: string, pick: (samples: BingoSamples) => Message, fix: string): Assumption {
  return {
    text: `Slack takes ${what}`,
    fix,
    check: async (trial) => void (await postSample(trial, pick(trial.samples))),
  };
}

async function postSample({ slack, parent, posts }: Trial, sample: Message): Promise<Posted> {
  const to = { channel: parent.channel, thread: parent.ts };
  // Without its plain form, a refusal shows here and is not hidden by the fallback.
  const posted = await postOnce(slack, firstTry("buzzbingo-sample"), to, {
    ...sample,
    plain: undefined,
  });
  posts.push(posted.ts);
  return posted;
}

export function firstTry(marker: string): Parameters<typeof postOnce>[1] {
  return { marker, createdAt: Date.now(), mayHaveBeenSent: false, renewLease: async () => {} };
}

export async function fileInfo({ slack, file = "" }: Trial): Promise<SlackFile> {
  return { ...(await slack.api.files.info({ file })).file };
}

/** Slack finishes an upload in the background. */
async function soon({ signal }: Trial, isSo: () => Promise<boolean | undefined>): Promise<boolean> {
  for (let tries = 0; tries < 8; tries += 1) {
    if (await isSo()) return true;
    await setTimeout(2 * SECOND, undefined, { signal });
  }
  return false;
}
