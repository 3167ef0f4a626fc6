// Characters, not images, so that the page fetches nothing. Other names stay as they are typed.
const EMOJI = new Map(
  Object.entries({
    "+1": "👍",
    bee: "🐝",
    coffee: "☕",
    dart: "🎯",
    eyes: "👀",
    fire: "🔥",
    heart: "❤️",
    heavy_check_mark: "✔️",
    honeybee: "🐝",
    hourglass_flowing_sand: "⏳",
    joy: "😂",
    rocket: "🚀",
    smile: "😄",
    star: "⭐",
    tada: "🎉",
    thinking_face: "🤔",
    thumbsup: "👍",
    trophy: "🏆",
    warning: "⚠️",
    wave: "👋",
    white_check_mark: "✅",
    x: "❌",
  }),
);

export function emoji(name: string): string {
  return EMOJI.get(name) ?? `:${name}:`;
}

export function withEmoji(text: string): string {
  return text.replace(/:([a-z0-9_+-]+):/g, (_, name) => emoji(name));
}
