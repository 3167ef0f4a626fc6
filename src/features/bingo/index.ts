import type { Feature } from "../../runtime/feature.ts";
import { cardJobs, showHome } from "./cards/delivery.ts";
import { noticeJobs } from "./cards/notices.ts";
import { sentCardJobs } from "./cards/removal.ts";
import { channelEvents, checkChannel, onGap, postGreeting } from "./channel-events.ts";
import { eraseFromSlack, erasePlayer, onOptChange, pruneGames } from "./erasure.ts";
import { claimLine, showMoreClaims, vouch } from "./live/claiming.ts";
import { endForLive, liveCommand } from "./live/opening.ts";
import { cardCommand, openPredictionsForm, savePredictionsForm } from "./live/predicting.ts";
import { tick } from "./live/taps.ts";
import {
  dealByButton,
  playAgain,
  playingCommands,
  showSquares,
  showWhatIsHeard,
} from "./play/playing.ts";
import { restartByButton, roundCommands } from "./play/round-commands.ts";
import { roundPostJobs } from "./round/announcements.ts";
import { claimPostJobs } from "./round/claim-posts.ts";
import { hopelessWarning } from "./round/hopeless.ts";
import { postOpening } from "./round/round-life.ts";
import { roundClock, scheduleCommands, scheduleSkipped } from "./settings/scheduling.ts";
import { saveSettingsForm, settingCommands } from "./settings/settings.ts";
import { catchUpJobs } from "./speech/catch-up.ts";
import { askForTranscript, pollClip } from "./speech/clips.ts";
import { receiveMessage, takeBackDeletedFile, unstoredTimer } from "./speech/hearing.ts";
import { allowApp, appOffer, appsCommand } from "./speech/other-apps.ts";
import { ACTIONS } from "./store/actions.ts";
import { wordCountTimer } from "./store/word-counts.ts";
import { useOtherReading, wordEditCommands } from "./words/editing.ts";
import { importCommand, importReply, importTask } from "./words/importing.ts";
import { wordCommands } from "./words/showing.ts";

export { meetings } from "./speech/meetings.ts";

const IN_CHANNEL = { command: "/bingo", needsChannel: true } as const;

export const bingo: Feature = {
  scopes: [
    ...["commands", "chat:write", "reactions:write", "users:read"],
    ...["channels:history", "channels:read", "groups:history", "groups:read"],
    // Cards go to direct messages, and word lists come and go as files.
    ...["im:history", "im:write", "files:read", "files:write"],
  ],
  commands: [
    {
      ...IN_CHANNEL,
      about:
        "Take a card of buzzwords. What people say in the channel cancels its squares, and a full line wins.",
      topic: "Playing",
      subcommands: [...playingCommands, liveCommand, cardCommand, ...roundCommands],
    },
    {
      ...IN_CHANNEL,
      topic: "The word list",
      subcommands: [...wordCommands, ...wordEditCommands, importCommand],
    },
    {
      ...IN_CHANNEL,
      topic: "The channel's settings",
      subcommands: [...settingCommands, ...scheduleCommands, appsCommand],
    },
  ],
  buttons: {
    [ACTIONS.deal]: dealByButton,
    [ACTIONS.restart]: restartByButton,
    [ACTIONS.playAgain]: playAgain,
    [ACTIONS.showSquares]: showSquares,
    [ACTIONS.whatIsHeard]: showWhatIsHeard,
    [ACTIONS.allowApp]: allowApp,
    [ACTIONS.otherReading]: useOtherReading,
    [ACTIONS.endForLive]: endForLive,
    [ACTIONS.tick]: tick,
    [ACTIONS.predict]: openPredictionsForm,
    [ACTIONS.claim]: claimLine,
    [ACTIONS.vouch]: vouch,
    [ACTIONS.moreClaims]: showMoreClaims,
  },
  forms: { [ACTIONS.settings]: saveSettingsForm, [ACTIONS.predictions]: savePredictionsForm },
  events: {
    ...channelEvents,
    app_home_opened: showHome,
    file_deleted: takeBackDeletedFile,
  },
  onMessage: receiveMessage,
  onGap,
  fileTasks: [importTask],
  jobs: [
    postOpening,
    postGreeting,
    checkChannel,
    importReply,
    scheduleSkipped,
    hopelessWarning,
    pollClip,
    askForTranscript,
    appOffer,
    ...catchUpJobs,
    ...roundPostJobs,
    ...claimPostJobs,
    ...cardJobs,
    ...sentCardJobs,
    ...noticeJobs,
  ],
  timers: [roundClock, unstoredTimer, wordCountTimer],
  prune: pruneGames,
  onOptChange,
  erasePerson: erasePlayer,
  afterErasing: eraseFromSlack,
};
