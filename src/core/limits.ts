export const LIMITS = {
  termsPerList: 5_000,
  termLength: 60,
  spellingsPerTerm: 10,
  phrasesPerFamily: 200,
  phrasesPerList: 20_000,
  playersPerRound: 1_000,
  fileBytes: 50 * 1024 * 1024,
  transcriptBytes: 16 * 1024 * 1024,
  unpackedBytes: 100 * 1024 * 1024,
  lexiconsPerWorkspace: 100,
  fileJobsPerMinute: 30,
  waitingFileJobs: 200,
} as const;
