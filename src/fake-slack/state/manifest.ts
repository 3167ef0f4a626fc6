import { parse } from "yaml";
import { z } from "zod";

const command = z.object({
  command: z.string().startsWith("/").max(32),
  description: z.string().max(2000),
  usage_hint: z.string().max(1000).optional(),
  should_escape: z.boolean().default(false),
});

const shortcut = z.object({
  name: z.string().max(24),
  type: z.enum(["message", "global"]),
  callback_id: z.string().max(255),
  description: z.string().max(150),
});

const manifest = z.object({
  display_information: z.object({
    name: z.string().max(35),
    description: z.string().max(140).optional(),
    long_description: z.string().min(175).max(4000).optional(),
    background_color: z
      .string()
      .regex(/^#([0-9a-f]{3}){1,2}$/i)
      .optional(),
  }),
  features: z.object({
    app_home: z
      .object({
        home_tab_enabled: z.boolean().default(false),
        messages_tab_enabled: z.boolean().default(false),
        messages_tab_read_only_enabled: z.boolean().default(false),
      })
      .prefault({}),
    bot_user: z.object({ display_name: z.string().max(80) }),
    shortcuts: z.array(shortcut).max(10).default([]),
    slash_commands: z.array(command).max(50).default([]),
  }),
  oauth_config: z.object({
    scopes: z.object({ bot: z.array(z.string()) }),
    redirect_urls: z.array(z.url()).default([]),
  }),
  settings: z.object({
    event_subscriptions: z
      .object({ bot_events: z.array(z.string()).max(100).default([]) })
      .prefault({}),
    interactivity: z.object({ is_enabled: z.boolean().default(false) }).prefault({}),
  }),
});

export type Manifest = z.infer<typeof manifest>;

/** The scope that an event needs; Slack does not save a manifest that lacks it. */
const EVENT_SCOPES: Readonly<Record<string, string>> = {
  channel_archive: "channels:read",
  channel_deleted: "channels:read",
  channel_left: "channels:read",
  file_change: "files:read",
  file_deleted: "files:read",
  group_archive: "groups:read",
  group_deleted: "groups:read",
  group_left: "groups:read",
  "message.channels": "channels:history",
  "message.groups": "groups:history",
  "message.im": "im:history",
};

export function parseManifest(yaml: string): Manifest {
  const parsed = manifest.safeParse(parse(yaml));
  if (!parsed.success) throw new Error(`Invalid manifest:\n${z.prettifyError(parsed.error)}`);
  for (const event of parsed.data.settings.event_subscriptions.bot_events) {
    const scope = EVENT_SCOPES[event];
    if (scope && !parsed.data.oauth_config.scopes.bot.includes(scope)) {
      throw new Error(`Invalid manifest: the event ${event} needs the scope ${scope}.`);
    }
  }
  return parsed.data;
}
