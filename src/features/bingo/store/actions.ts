/** The ids that tie a button or a form to its handler. Posted buttons outlive a release. */
export const ACTIONS = {
  deal: "bingo_deal",
  restart: "bingo_restart",
  playAgain: "bingo_again",
  showSquares: "bingo_squares",
  allowApp: "bingo_hear_app",
  hearMeeting: "bingo_hear_meeting",
  otherReading: "bingo_other_reading",
  whatIsHeard: "bingo_what_is_heard",
  endForLive: "bingo_end_for_live",
  tick: "bingo_tick",
  predict: "bingo_predict",
  claim: "bingo_claim",
  vouch: "bingo_vouch",
  moreClaims: "bingo_more_claims",
  predictions: "bingo_predictions",
  settings: "bingo_settings",
} as const;
