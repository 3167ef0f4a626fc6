import type { Feature } from "../../runtime/feature.ts";
import { channelEvents, checkChannel } from "./channel-events.ts";
import { noticeJobs } from "./chat/notices.ts";
import { eraseFromSlack, erasePlayer, onOptChange, pruneGames } from "./erasure.ts";
import { claimReminder } from "./live/playing.ts";
import { HINTS } from "./play/hints.ts";
import { dealByButton, joinCommands, playAgain } from "./play/joining.ts";
import { claimLine, reject, showMoreClaims, vouch } from "./play/live/claiming.ts";
import { endForLive, liveCommand } from "./play/live/opening.ts";
import { cardCommand, openPredictionsForm, savePredictionsForm } from "./play/live/predicting.ts";
import { tick } from "./play/live/taps.ts";
import { cancelCommands, quietCommand, setQuiet, showSquares } from "./play/own-card.ts";
import { restartByButton, roundCommands, showWhatIsHeard } from "./play/round-commands.ts";
import { homeJob } from "./posts/home.ts";
import { claimNote, greeting, pauseNote } from "./posts/notes.ts";
import { sentCardJobs } from "./posts/removal.ts";
import { showJobs } from "./posts/showing.ts";
import { hopelessWarning } from "./round/hopeless.ts";
import { reaction } from "./round/moves.ts";
import { roundClock, scheduleSkipped, skipDueRounds } from "./settings/clock.ts";
import { scheduleCommands } from "./settings/scheduling.ts";
import { saveSettingsForm, settingCommands } from "./settings/settings.ts";
import { catchUpJobs } from "./speech/catch-up.ts";
import { askForTranscript, pollClip } from "./speech/clips.ts";
import { receiveMessage, takeBackDeletedFile } from "./speech/hearing.ts";
import { allowApp, appOffer, appsCommand } from "./speech/other-apps.ts";
import { ACTIONS } from "./store/actions.ts";
import { noteGap, unstoredTimer } from "./store/gaps.ts";
import { noteTouch } from "./store/regulars.ts";
import { useOfferedPack, useOtherReading, wordEditCommands } from "./words/editing.ts";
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
      hints: HINTS,
      subcommands: [...joinCommands, ...cancelCommands, liveCommand, cardCommand, ...roundCommands],
    },
    { command: "/bingo", topic: "Playing", subcommands: [quietCommand] },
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
    [ACTIONS.usePack]: useOfferedPack,
    [ACTIONS.endForLive]: endForLive,
    [ACTIONS.tick]: tick,
    [ACTIONS.predict]: openPredictionsForm,
    [ACTIONS.claim]: claimLine,
    [ACTIONS.vouch]: vouch,
    [ACTIONS.reject]: reject,
    [ACTIONS.quiet]: setQuiet,
    [ACTIONS.moreClaims]: showMoreClaims,
  },
  forms: { [ACTIONS.settings]: saveSettingsForm, [ACTIONS.predictions]: savePredictionsForm },
  events: {
    ...channelEvents,
    file_deleted: takeBackDeletedFile,
  },
  onMessage: receiveMessage,
  onRequest: ({ workspace, user, channel }) => noteTouch(workspace.db, user, channel),
  onGap: noteGap,
  fileTasks: [importTask],
  jobs: [
    ...showJobs,
    homeJob,
    greeting,
    pauseNote,
    claimNote,
    claimReminder,
    reaction,
    checkChannel,
    importReply,
    scheduleSkipped,
    hopelessWarning,
    pollClip,
    askForTranscript,
    appOffer,
    ...catchUpJobs,
    ...sentCardJobs,
    ...noticeJobs,
  ],
  timers: [roundClock, unstoredTimer],
  prune: pruneGames,
  onOptChange,
  onRestore: skipDueRounds,
  erasePerson: erasePlayer,
  afterErasing: eraseFromSlack,
};
