import type {
  App,
  BlockButtonAction,
  Context,
  EnvelopedEvent,
  MessageShortcut,
  ViewSubmitAction,
} from "@slack/bolt";
import type { SlackEvent } from "@slack/types";
import { z } from "zod";
import type { Failure } from "../core/retry.ts";
import { SECOND } from "../core/time.ts";
import { parseJson } from "../db/database.ts";
import { classify, withQuickRetries } from "../slack/api.ts";
import { type Message, note } from "../slack/blocks.ts";
import type { SlackMessageEvent } from "../slack/incoming-message.ts";
import { decodeEntities } from "../slack/markup.ts";
import { channelsOnlyNote, isDirectMessage } from "../slack/membership.ts";
import {
  type Asker,
  type Reply,
  replyInModal,
  respondInPrivate,
  sendReply,
} from "../slack/replies.ts";
import { code, t } from "../slack/text.ts";
import { duration, listed } from "../slack/wording.ts";
import { dispatch, listCommands } from "./commands.ts";
import type { Answer, Services, UserRequest, Workspace } from "./feature.ts";
import { ACCESS_EVENTS } from "./workspaces.ts";

interface Received {
  ack(): Promise<void>;
  readonly context: Context;
  readonly body: { response_url?: string; trigger_id: string };
}

const OTHER_WORKSPACE =
  "This Buzzbingo serves another workspace. Each workspace needs its own app.";
const NOT_INSTALLED =
  "Buzzbingo is not installed in this workspace. Ask whoever runs it for its Add to Slack page.";
const FORM_STATE = z.object({ channel: z.string(), responseUrl: z.string() });

/** Connects Bolt to the features. Every kind of request finds its workspace here. */
export function listen(app: App, services: Services): void {
  const { features, workspaces, clock, log } = services;
  async function findWorkspace({ teamId, enterpriseId }: Context): Promise<Workspace | undefined> {
    // The first request after a gap must not get ahead of what was missed.
    await services.isListening();
    return workspaces.find({ team: teamId, enterprise: enterpriseId });
  }

  // Events go through middleware: offering each to every listener would cost more than hearing it.
  app.use(async (args) => {
    if (!("event" in args)) return args.next();
    const workspace = await findWorkspace(args.context);
    if (workspace) await dispatchEvent(workspace, args.event, args.context, args.body);
  });

  /** All other requests are acknowledged at once, and answered through their `response_url`. */
  async function serve(
    { ack, context, body }: Received,
    name: string,
    fields: Asker & { text?: string },
    handle: (request: UserRequest) => Answer,
  ): Promise<void> {
    await ack();
    const { response_url: responseUrl = "", trigger_id: triggerId } = body;
    const request = { responseUrl, triggerId, text: "", ...fields };
    let refusal = note(workspaces.only ? OTHER_WORKSPACE : NOT_INSTALLED);
    const workspace = await findWorkspace(context).catch((err: unknown) => {
      log.error({ err, what: name }, "could not look up a request's workspace");
      refusal = failureNote(classify(err), clock());
    });
    if (workspace) await answer({ ...request, workspace }, name, handle);
    else await respondInPrivate(request.responseUrl, refusal);
  }

  for (const slashCommand of listCommands(features)) {
    app.command(slashCommand.name, (args) => {
      const { user_id: user, channel_id: channel, channel_name: name, text = "" } = args.command;
      const fields = { user, channel, text: decodeEntities(text) };
      return serve(args, slashCommand.name, fields, (request) =>
        dispatch(slashCommand, request, isDirectMessage({ id: channel, name })),
      );
    });
  }

  const buttons = new Map(features.flatMap((feature) => Object.entries(feature.buttons ?? {})));
  app.action<BlockButtonAction>(/./, (args) => {
    const { body, action } = args;
    const [id = ""] = action.action_id.split(":");
    const channel = body.channel?.id ?? body.container.channel_id ?? "";
    const fields = { user: body.user.id, channel, text: action.value ?? "" };
    return serve(args, id, fields, buttons.get(id) ?? expiredNote);
  });

  const forms = new Map(features.flatMap((feature) => Object.entries(feature.forms ?? {})));
  app.view<ViewSubmitAction>(/./, (args) => {
    const { body, view } = args;
    const fields = { ...parseJson(FORM_STATE, view.private_metadata), user: body.user.id };
    const handle = forms.get(view.callback_id) ?? expiredNote;
    return serve(args, view.callback_id, fields, (request) => handle(request, view));
  });

  for (const [id, handle] of features.flatMap(({ shortcuts = {} }) => Object.entries(shortcuts))) {
    app.shortcut<MessageShortcut>(id, (args) => {
      const { channel, user, message } = args.shortcut;
      return serve(args, id, { user: user.id, channel: channel.id }, (request) =>
        isDirectMessage(channel) ? channelsOnlyNote() : handle(request, message),
      );
    });
  }
}

async function dispatchEvent(
  workspace: Workspace,
  event: SlackEvent,
  { teamId, enterpriseId }: Context,
  envelope: EnvelopedEvent,
): Promise<void> {
  const { identity, log } = workspace;
  const { features } = workspace.services;
  const { api_app_id: app } = envelope;
  if (app && identity.appId && app !== identity.appId)
    return log.warn({ app }, "ignored an event for another Slack app");
  // A token keeps the scopes that it was once given, so Slack may still send these.
  const isPrivate = "channel_type" in event && ["group", "G"].includes(event.channel_type ?? "");
  if (isPrivate && workspace.api.avoidsPrivateChannels) return;
  if (event.type === "message") {
    for (const feature of features)
      await feature.onMessage?.(workspace, event as SlackMessageEvent);
    return;
  }
  // Only an exact match may uninstall: a sibling in an Enterprise Grid speaks for itself alone.
  const isExact = (teamId ?? enterpriseId) === identity.team;
  // Slack may repeat an uninstall minutes later, when the app has been installed again.
  const isOutdated = (envelope.event_time + 1) * SECOND <= workspace.installedAt;
  const accessEvents = isExact && !isOutdated ? ACCESS_EVENTS : {};
  for (const listeners of [...features.map(({ events }) => events), accessEvents]) {
    // The compiler cannot see that an event's type selects the listener for that event.
    await listeners?.[event.type]?.(workspace, event as never, envelope);
  }
}

/** Runs a handler once, and then sends its reply. A failed reply repeats only the reply. */
async function answer(
  request: UserRequest,
  what: string,
  handle: (request: UserRequest) => Answer,
): Promise<void> {
  const { workspace, channel, triggerId } = request;
  const run = async (): Promise<Reply | undefined> => {
    for (const feature of workspace.services.features) await feature.onRequest?.(request);
    return handle(request);
  };
  const reply = await run().catch((err: unknown) => {
    workspace.log.error({ err, what, channel }, "a request failed");
    return failureNote(classify(err), workspace.clock());
  });
  if (!reply) return;
  // A button on the Home tab has no channel to reply in.
  const send = (): Promise<void> =>
    channel ? sendReply(workspace, request, reply) : replyInModal(workspace, triggerId, reply);
  // A reply may repeat what was typed, so it cannot be stored as a job.
  await withQuickRetries(send).catch((err: unknown) =>
    workspace.log.error({ err, what, channel }, "could not reply to a request"),
  );
}

/** For a button or a form that an earlier release made. */
function expiredNote({ workspace }: UserRequest): Message {
  const helps = listCommands(workspace.services.features).map(({ name }) => code(`${name} help`));
  return note(
    t`That has expired, and nothing changed. Type the command again: ${listed(helps, helps.length, "or")} lists them.`,
  );
}

function failureNote(failure: Failure, now: number): Message {
  return note(
    failure.kind === "rate-limited"
      ? `Slack has asked me to slow down. Please try again in about ${duration(failure.until - now)}.`
      : "Sorry, something went wrong on my side. Please try again; if it keeps happening, tell whoever runs Buzzbingo.",
  );
}
