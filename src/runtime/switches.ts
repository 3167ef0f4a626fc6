// What `BUZZBINGO_DISABLE` turns off, and what the app then asks of Slack.
import { turnedOffNote } from "./commands.ts";
import type { Feature, Switch } from "./feature.ts";

/** Slack's names of scopes and events for private channels all have this word. */
const OF_PRIVATE_CHANNELS = /^group|\.groups$/;

export function isOff({ name }: Feature, disabled: ReadonlySet<Switch>): boolean {
  return name !== undefined && disabled.has(name);
}

/** Drops the scopes or events of private channels, if those are turned off. */
export function allowed(names: readonly string[], disabled: ReadonlySet<Switch>): string[] {
  return names.filter(
    (name) => !(disabled.has("private-channels") && OF_PRIVATE_CHANNELS.test(name)),
  );
}

export function scopesOf(features: readonly Feature[], disabled: ReadonlySet<Switch>): string[] {
  const scopes = features.flatMap((feature) =>
    isOff(feature, disabled) ? [] : (feature.scopes ?? []),
  );
  return allowed([...new Set(scopes)], disabled).sort();
}

/**
 * A feature that is off hears nothing, and says so to whoever still has its command or button.
 * It goes on pruning and erasing what it once stored, and finishes the jobs that it has queued.
 */
export function switchOff(feature: Feature): Feature {
  const refusing = (handlers: object = {}): Record<string, typeof turnedOffNote> =>
    Object.fromEntries(Object.keys(handlers).map((id) => [id, turnedOffNote]));
  return {
    ...feature,
    commands: feature.commands?.map((group) => ({ ...group, isOff: true })),
    buttons: refusing(feature.buttons),
    forms: refusing(feature.forms),
    shortcuts: refusing(feature.shortcuts),
    events: undefined,
    onMessage: undefined,
    timers: undefined,
  };
}
