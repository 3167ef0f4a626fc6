import { wordSet } from "./word-sets.ts";

/** Each group is a base and the forms of it that no suffix rule finds. */
const VERBS = `
  arise arose arisen, awake awoke awoken, be am is are was were been being, bear borne, beat beaten,
  become became, begin began begun, bend bent, bite bitten, bleed bled, blow blew blown,
  break broke broken, breed bred, bring brought, build built, burn burnt, buy bought, catch caught,
  choose chose chosen, cling clung, come came, creep crept, deal dealt, die dying, dig dug,
  dive dove, do does did done doing, draw drew drawn, dream dreamt, drink drank drunk,
  drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt,
  fight fought, find found, flee fled, fling flung, fly flew flown, forbid forbade forbidden,
  forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got gotten,
  give gave given, go goes went gone, grow grew grown, hang hung, have has had, hear heard,
  hide hid hidden, hold held, keep kept, kneel knelt, know knew known, lay laid, lead led,
  lean leant, leap leapt, learn learnt, leave left, lend lent, lie lying lain, light lit, lose lost,
  make made, mean meant, meet met, pay paid, prove proven, ride rode ridden, ring rang rung,
  rise rose risen, run ran, say said, see saw seen, seek sought, sell sold, send sent, sew sewn,
  shake shook shaken, shine shone, shoot shot, show shown, shrink shrank shrunk, sing sang sung,
  sink sank sunk, sit sat, sleep slept, slide slid, smell smelt, speak spoke spoken, speed sped,
  spell spelt, spend spent, spill spilt, spin spun, spoil spoilt, spring sprang sprung, stand stood,
  steal stole stolen, stick stuck, sting stung, stink stank stunk, strike struck, string strung,
  strive strove striven, swear swore sworn, sweep swept, swim swam swum, swing swung,
  take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
  tie tying, tread trod trodden, vie vying, wake woke woken, wear wore worn, weave wove woven,
  weep wept, win won, write wrote written
`;

/** These inflect as the verb that they end in. A bar marks where it starts. */
const PREFIXED_VERBS = `
  back|slide fore|go fore|see fore|tell ghost|write green|light high|light
  mis|hear mis|lead mis|speak mis|spell mis|take misunder|stand out|do out|grow out|run out|sell
  over|come over|do over|hear over|lay over|pay over|ride over|run over|see over|sell over|shoot
  over|sleep over|spend over|take over|think over|throw over|write pre|pay re|build re|do re|draw
  re|make re|pay re|run re|sell re|take re|tell re|think re|write spot|light trouble|shoot un|do
  un|freeze un|stick under|go under|pay under|sell under|stand under|take under|write up|hold
  up|sell cross|sell with|draw with|hold with|stand
`;

const NOUNS = `
  alumnus alumni, analysis analyses, appendix appendices, axis axes, cactus cacti, calf calves,
  child children, corpus corpora, crisis crises, criterion criteria, curriculum curricula,
  diagnosis diagnoses, emphasis emphases, focus foci, foot feet, formula formulae, fungus fungi,
  goose geese, half halves, hypothesis hypotheses, index indices, knife knives, leaf leaves,
  lens lenses, life lives, loaf loaves, man men, matrix matrices, maximum maxima,
  memorandum memoranda, minimum minima, mouse mice, nucleus nuclei, parenthesis parentheses,
  person people, phenomenon phenomena, quiz quizzes quizzed quizzing, radius radii, schema schemata,
  self selves, shelf shelves, stimulus stimuli, stratum strata, syllabus syllabi,
  synopsis synopses, synthesis syntheses, thesis theses, thief thieves, tooth teeth,
  vertex vertices, wife wives, wolf wolves, woman women, businessman businessmen,
  chairman chairmen, middleman middlemen, salesman salesmen, salesperson salespeople,
  spokesman spokesmen, strawman strawmen
`;

/** `-er` mostly makes a relative (block, blocker), so only these adjectives are compared. */
const ADJECTIVES = `
  big bigger biggest, bold bolder boldest, broad broader broadest, cheap cheaper cheapest,
  deep deeper deepest, early earlier earliest, easy easier easiest, fast faster fastest,
  hard harder hardest, heavy heavier heaviest, high higher highest, large larger largest,
  lean leaner leanest, low lowest, quick quicker quickest, simple simpler simplest,
  slow slower slowest, small smaller smallest, smart smarter smartest, strong stronger strongest,
  tight tighter tightest, wide wider widest
`;

/** Regular forms that the suffix rules would miss, or would also take for another word's. */
const MISLEADING = `
  agree agreed, disagree disagreed, free freed, guarantee guaranteed, referee refereed, tee teed,
  mimic mimicked mimicking, panic panicked panicking, traffic trafficked trafficking,
  cc cced ccing, dm dmed dming, aid aided aiding, bathe bathed bathing,
  breathe breathed breathing, dye dyed, eye eyed eying, paste pasted pasting,
  range ranged ranging, route routed routing, secrete secreted secreting, singe singed, toe toed, butt butted butting, lunge lunged lunging, sever severed severing,
  sing singing, suit suited suiting, unite united uniting, use uses,
  bus buses bused, gas gases
`;

/** These only look inflected: news is no form of new, nor evening of even. */
const UNINFLECTED = wordSet(`
  as his its hers ours yours theirs this thus yes plus bus gas news lens alas always besides
  perhaps sometimes towards goods odds customs premises species series
  economics electronics ethics graphics logistics mechanics optics physics politics analytics
  acoustics athletics canvas mars corps chaos ethos kudos pants shorts
  aws cms css dns gps hrs https ios mrs sms tls cors nps rds eks aks ecs cds
  accounting engineering housing marketing
  awning bedding boring ceiling clothing darling during earring earnings evening herring inning
  interesting morning outing outstanding pending pudding sibling sterling stocking wedding viking
  willing incoming lightning fleeting cunning beijing boeing turing
  crooked dogged hatred hundred naked ragged rugged sacred skilled talented wicked wretched infrared
`);

/** Forms that are everyday words of their own (a bit, the ground), trusted only inside a phrase. */
const PHRASE_ONLY = `
  account accounting, bear bore, bind bound, bite bit, engineer engineering, grind ground,
  house housing, low lower, market marketing, premise premises, wind wound
`;

/** As a whole term each of these is a noun: `meeting` does not hear "nice to meet you". */
export const NOUNS_IN_ING = wordSet(`
  booking building funding heading listing meeting rating setting training warning
`);

function groupsOf(table: string): string[][] {
  return table.split(",").map((group) => group.trim().split(/\s+/));
}

function prefixedVerbs(): string[][] {
  const verbs = new Map(groupsOf(VERBS).map((group) => [group[0], group]));
  return [...wordSet(PREFIXED_VERBS)].map((verb) => {
    const [prefix, base] = verb.split("|");
    return (verbs.get(base) ?? []).map((form) => prefix + form);
  });
}

function tabulate(): Map<string, readonly string[]> {
  const bases = new Map([...UNINFLECTED].map((word) => [word, [word]]));
  const groups = [VERBS, NOUNS, ADJECTIVES, MISLEADING].flatMap(groupsOf).concat(prefixedVerbs());
  for (const [base = "", ...forms] of groups) {
    for (const form of forms) {
      // "lives" and "analyses" are also forms of the verbs live and analyse.
      const verb = /(?:[lai]ve|yse|iagnose)s$/.test(form) ? [form.slice(0, -1)] : [];
      bases.set(form, [form, base, ...verb]);
    }
  }
  return bases;
}

/** For each word that the suffix rules get wrong: the word itself, then its bases. */
export const IRREGULAR_FORMS: ReadonlyMap<string, readonly string[]> = tabulate();

/** Each of a pair gives the other. */
export const PHRASE_ONLY_FORMS: ReadonlyMap<string, string> = new Map(
  groupsOf(PHRASE_ONLY).flatMap(([base = "", form = ""]) => [
    [base, form],
    [form, base],
  ]),
);
