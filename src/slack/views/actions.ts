/** The ids that tie a button or a modal to its listener. Posted buttons outlive a release. */
export const ACTIONS = {
  deal: "bingo_deal",
  restart: "bingo_restart",
  forget: "bingo_forget",
  dismiss: "dismiss",
  settings: "bingo_settings",
  send: "buzz_send",
  another: "buzz_another",
} as const;
