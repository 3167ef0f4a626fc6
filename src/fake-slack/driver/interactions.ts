import type { Button, InputBlock, KnownBlock } from "@slack/types";
import type { Context } from "../api/method.ts";
import type { PayloadKind } from "../delivery/transport.ts";
import type { Channel } from "../state/channel.ts";
import { APP_ID, type Json, type Message, refuse, type View } from "../state/model.ts";
import type { Account, Workspace } from "../state/workspace.ts";
import { Author } from "./author.ts";

const DOMAIN = "fake-slack";

/** What one user does that the app must acknowledge. A late or refused answer rejects. */
export class Interactions extends Author {
  readonly id: string;
  readonly name: string;
  protected readonly account: Account;

  constructor(context: Context, account: Account) {
    super(context, { user: account.id, team: account.homeTeam, user_team: account.homeTeam });
    this.id = account.id;
    this.name = account.name;
    this.account = account;
  }

  /** Runs a command as typed, such as `/bingo status`. Its reply may come later. */
  async command(channel: Channel, typed: string): Promise<void> {
    const { workspace, responseUrls, triggers } = this.context;
    const [, name = "", text = ""] = /^(\S*)\s*(.*)$/s.exec(typed.trim()) ?? [];
    if (!this.#hasApp) refuse("unknown_command", name);
    const known =
      workspace.app.manifest.features.slash_commands.find(
        ({ command }) => command === name.toLowerCase(),
      ) ?? refuse("unknown_command", name);
    const payload = {
      command: known.command,
      text: known.should_escape ? encodeTyped(workspace, text) : text,
      user_id: this.id,
      user_name: this.name,
      channel_id: channel.id,
      channel_name: channel.kind === "group" ? "privategroup" : channel.name,
      team_id: workspace.id,
      team_domain: DOMAIN,
      ...(workspace.enterpriseId && { enterprise_id: workspace.enterpriseId }),
      api_app_id: APP_ID,
      is_enterprise_install: "false",
      response_url: responseUrls.issue({ user: this.id, channel }),
      trigger_id: triggers.issue(this.id),
    };
    await this.#send("slash_commands", payload);
  }

  /** Clicks the first button with this label or action id. */
  async click(surface: Message | View, wanted: string, blockId?: string): Promise<void> {
    const buttons = (surface.blocks ?? [])
      .filter((block) => blockId === undefined || block.block_id === blockId)
      .flatMap((block) =>
        buttonsIn(block).map((button) => ({ ...button, block_id: block.block_id })),
      );
    const button =
      buttons.find(({ action_id, text }) => action_id === wanted || text.text === wanted) ??
      refuse("no_such_button", `${wanted} is not among [${buttons.map(({ text }) => text.text)}]`);
    await this.#interact({
      type: "block_actions",
      actions: [{ ...button, action_ts: this.context.workspace.nextTs() }],
      ...(surface.type === "message"
        ? this.#clickedMessage(surface)
        : { container: { type: "view", view_id: surface.id }, view: surface }),
    });
  }

  /** Uses the message shortcut with this name or callback id. */
  async shortcut(message: Message, wanted: string): Promise<void> {
    const { workspace, responseUrls } = this.context;
    if (!this.#hasApp) refuse("no_such_shortcut", wanted);
    const { callback_id } =
      workspace.app.manifest.features.shortcuts.find(
        (each) => each.type === "message" && [each.callback_id, each.name].includes(wanted),
      ) ?? refuse("no_such_shortcut", wanted);
    const channel = workspace.channel(message.channel);
    await this.#interact({
      type: "message_action",
      callback_id,
      channel: { id: channel.id, name: channel.name },
      message,
      message_ts: message.ts,
      action_ts: workspace.nextTs(),
      response_url: responseUrls.issue({ user: this.id, channel }),
    });
  }

  /** Submits the open modal. Inputs that `given` leaves out keep their initial value. */
  async submit(given: Readonly<Record<string, string>> = {}): Promise<void> {
    const { workspace } = this.context;
    const modal = this.account.modal ?? refuse("no_modal_open");
    const view = {
      ...modal,
      app_installed_team_id: workspace.id,
      state: { values: fillIn(modal, given) },
    };
    await this.#interact({ type: "view_submission", view, response_urls: [] });
    if (this.account.modal?.id === modal.id) this.account.modal = undefined;
    workspace.emit("change");
  }

  /** Commands and shortcuts exist only for the people of a workspace that has the app. */
  get #hasApp(): boolean {
    return this.context.workspace.installed && !this.account.homeTeam;
  }

  #clickedMessage(source: Message): Json {
    const channel = this.context.workspace.channel(source.channel);
    const is_ephemeral = source.is_ephemeral ?? false;
    return {
      container: { type: "message", message_ts: source.ts, channel_id: channel.id, is_ephemeral },
      channel: { id: channel.id, name: channel.name },
      // Slack keeps no copy of an ephemeral message, so it cannot send one back.
      message: is_ephemeral ? undefined : source,
      response_url: this.context.responseUrls.issue({ user: this.id, channel, source }),
    };
  }

  #interact(fields: Json): Promise<void> {
    const { workspace, triggers } = this.context;
    if (!workspace.app.manifest.settings.interactivity.is_enabled) refuse("interactivity_disabled");
    const { id, name, homeTeam = workspace.id } = this.account;
    // An outsider's form names their own workspace, and the app's only in `app_installed_team_id`.
    const team = {
      id: fields.type === "view_submission" ? homeTeam : workspace.id,
      domain: DOMAIN,
    };
    const payload = {
      ...fields,
      user: { id, name, username: name, team_id: homeTeam },
      team,
      enterprise: workspace.enterprise,
      api_app_id: APP_ID,
      is_enterprise_install: false,
      trigger_id: triggers.issue(id),
    };
    return this.#send("interactive", payload);
  }

  async #send(kind: PayloadKind, payload: Json): Promise<void> {
    const outcome = await this.context.transport.send(kind, payload);
    if (outcome.acked) return;
    const error = "operation_timeout";
    this.context.log.refusals.push({ method: kind, error, detail: outcome.reason });
    refuse(error, outcome.reason);
  }
}

function buttonsIn(block: KnownBlock): Button[] {
  return block.type === "actions" ? block.elements.filter((each) => each.type === "button") : [];
}

/** A modal's `state.values`. Inputs are named by block id, action id or label. */
function fillIn(modal: View, given: Readonly<Record<string, string>>): Json {
  const inputs = modal.blocks.filter((block) => block.type === "input");
  const chosen = new Map<InputBlock, string>();
  for (const [name, value] of Object.entries(given)) {
    const input = inputs.find(({ block_id, element, label }) =>
      [block_id, element.action_id, label.text].includes(name),
    );
    chosen.set(input ?? refuse("no_such_input", name), value);
  }
  return Object.fromEntries(
    inputs.map((input) => [
      input.block_id,
      { [input.element.action_id ?? "input"]: stateOf(input, chosen.get(input)) },
    ]),
  );
}

function stateOf({ element, label }: InputBlock, given?: string): Json {
  const { type } = element;
  if (type === "plain_text_input")
    return {
      type,
      value: (given ?? element.initial_value) || refuse("input_required", label.text),
    };
  if (type !== "static_select") throw new Error(`The schema let ${type} through.`);
  const value = given ?? element.initial_option?.value;
  const option = element.options?.find((each) => each.value === value);
  return { type, selected_option: option ?? refuse("no_such_option", value) };
}

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const LINKABLE = /https?:\/\/[^\s<>|]*[^\s<>|.,;:!?)]|(?<![\w@#])[@#][\w-]+|[&<>]/g;

/** Turns what a person typed into the text that Slack sends: escaped, with names and URLs linked. */
export function encodeTyped(workspace: Workspace, typed: string): string {
  return typed.replace(LINKABLE, (token) => {
    const name = token.slice(1);
    if (token.startsWith("@")) {
      const user = [...workspace.accounts.values()].find((account) => account.name === name);
      return user ? `<@${user.id}>` : token;
    }
    if (token.startsWith("#")) {
      const channel = [...workspace.channels.values()].find((other) => other.name === name);
      return channel ? `<#${channel.id}|${channel.kind === "channel" ? name : ""}>` : token;
    }
    return ENTITIES[token] ?? `<${token.replaceAll("&", "&amp;")}>`;
  });
}
