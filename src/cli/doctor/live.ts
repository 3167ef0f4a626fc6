import { setTimeout } from "node:timers/promises";
import type { Switch } from "../../runtime/feature.ts";
import { classify, isRefusal } from "../../slack/api.ts";
import { note } from "../../slack/blocks.ts";
import type { Slack } from "../../slack/identity.ts";
import { isMember } from "../../slack/membership.ts";
import { type Posted, postOnce } from "../../slack/posts.ts";
import { ASSUMPTIONS, fileInfo, firstTry, PARENT_MARKER, type Trial } from "./assumptions.ts";
import { sampleBingo } from "./samples.ts";

type Line = [verdict: "ok" | "FIX" | "skip", text: string];

const HELLO = note("Buzzbingo is checking its set-up. This thread will be gone in a minute.");
const SCOPE_FIX =
  "Paste the output of buzzbingo manifest on the App Manifest page, then reinstall.";
const NETWORK_FIX = "Check the network, any firewall and any proxy.";

/** Tries each assumption in one thread, and then removes that thread, even after an abort. */
export async function* checkLive(
  slack: Slack,
  typed: string,
  disabled: ReadonlySet<Switch>,
  signal: AbortSignal,
): AsyncGenerator<Line> {
  const parent = await startThread(slack, typed).catch(codeOf);
  if (typeof parent === "string") {
    const kind = slack.api.avoidsPrivateChannels ? "public channel" : "channel";
    const fix = `Name a ${kind} that the bot may post in, after /invite @buzzbingo there.`;
    return yield ["FIX", `The bot cannot post in ${typed} (${parent}). ${fixFor(parent, fix)}`];
  }
  yield ["ok", `The bot can post in ${typed}`];

  const samples = sampleBingo(slack.identity, parent);
  const trial: Trial = { slack, signal, parent, samples, posts: [] };
  for (const { text, fix, feature, needs, check } of ASSUMPTIONS) {
    if (feature && disabled.has(feature)) continue;
    if (needs && !trial[needs]) {
      yield ["skip", `${text}: there is no ${needs} to try it on`];
      continue;
    }
    const problem = await patiently(() => check(trial), signal).catch(codeOf);
    if (signal.aborted) break;
    if (problem === "unknown_method") yield ["skip", `${text}: this Slack cannot say`];
    else
      yield problem ? ["FIX", `${text}: no (${problem}). ${fixFor(problem, fix)}`] : ["ok", text];
  }

  const problem = await removeAll(trial);
  yield problem
    ? ["FIX", `The samples were not all removed (${problem}). Have an admin delete the thread.`]
    : ["ok", "The samples are removed"];
  yield ["skip", "The checks that need a person are listed in docs/setup.md"];
}

async function startThread(slack: Slack, typed: string): Promise<Posted | string> {
  const id = /(?:^|\/)([CG][A-Z\d]{2,})(?:$|[/?])/.exec(typed)?.[1];
  const channel = id ?? (await findByName(slack, typed.replace(/^#/, "").toLowerCase()));
  if (!channel || !(await isMember(slack, channel))) return "not_in_channel";
  return postOnce(slack, firstTry(PARENT_MARKER), { channel }, HELLO);
}

async function findByName({ api }: Slack, name: string): Promise<string | undefined> {
  const types = api.avoidsPrivateChannels ? "public_channel" : "public_channel,private_channel";
  for await (const page of api.paginate("users.conversations", { types })) {
    const { channels = [] } = page as { channels?: { id: string; name: string }[] };
    const found = channels.find((channel) => channel.name === name);
    if (found) return found.id;
  }
  return undefined;
}

/** The parent goes last, or it would stay as a "deleted" notice. Resolves to what went wrong. */
async function removeAll(trial: Trial): Promise<string | undefined> {
  const { slack, parent, posts, file } = trial;
  const problems: string[] = [];
  const attempt = (step: () => Promise<unknown>): Promise<unknown> =>
    patiently(step).catch((error: unknown) => {
      if (!isRefusal(error, "message_not_found", "file_deleted")) problems.push(codeOf(error));
    });
  if (file) {
    // Deleting a file leaves the post that shared it.
    await attempt(async () => {
      const { shares } = await fileInfo(trial);
      const all = { ...shares?.public, ...shares?.private }[parent.channel] ?? [];
      posts.push(...all.flatMap(({ ts }) => ts ?? []));
    });
    await attempt(() => slack.api.files.delete({ file }));
  }
  for (const ts of new Set([...posts, parent.ts]))
    await attempt(() => slack.api.chat.delete({ channel: parent.channel, ts }));
  return problems[0];
}

/** Waits out one rate limit. */
async function patiently<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  try {
    return await call();
  } catch (error) {
    const failure = classify(error);
    if (failure.kind !== "rate-limited") throw error;
    await setTimeout(failure.until - Date.now() + 100, undefined, { signal });
    return call();
  }
}

function codeOf(error: unknown): string {
  return classify(error).code;
}

function fixFor(problem: string, usualFix: string): string {
  if (problem === "missing_scope") return SCOPE_FIX;
  return /^(network|timeout|http_\d+)$/.test(problem) ? `${NETWORK_FIX} ${usualFix}` : usualFix;
}
