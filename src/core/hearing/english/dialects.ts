const OUR_STEMS = "arm|behavi|col|endeav|fav|flav|harb|hon|hum|lab|neighb|rig|rum|sav|vap|vig";
const RE_STEMS = "calib|cent|fib|kilomet|lit|theat";

/** British to American and back. A spelling that nobody uses ("promize") does no harm. */
const RULES: readonly (readonly [RegExp, string])[] = [
  [/(?<=.{3}[iy])s(?=e$|er$|ation|able$)/, "z"],
  [/(?<=.{3}[iy])z(?=e$|er$|ation|able$)/, "s"],
  [new RegExp(`(${OUR_STEMS})our`), "$1or"],
  [new RegExp(`(${OUR_STEMS})or`), "$1our"],
  [new RegExp(`(${RE_STEMS})re$`), "$1er"],
  [new RegExp(`(${RE_STEMS})er$`), "$1re"],
];

/** British and American, then a few variants that both use. */
const PAIRS = `
  acknowledgement acknowledgment, ageing aging, aluminium aluminum, analogue analog,
  artefact artifact, catalogue catalog, cosy cozy, counsellor counselor, defence defense,
  dialogue dialog, distil distill, enquire inquire, enquiry inquiry, enrol enroll,
  enrolment enrollment, fulfil fulfill, fulfilment fulfillment, grey gray, instalment installment,
  judgement judgment, licence license, manoeuvre maneuver, modeller modeler, mould mold,
  offence offense, practise practice, programme program, sceptic skeptic,
  sceptical skeptical, skilful skillful, speciality specialty, traveller traveler,
  okay ok, 24/7/365 24/7
`;

const OTHER_SPELLING = new Map(
  PAIRS.split(",").flatMap((pair): [string, string][] => {
    const [british = "", american = ""] = pair.trim().split(" ");
    return [
      [british, american],
      [american, british],
    ];
  }),
);

/** The other way to spell an uninflected word, if there is one. */
export function otherSpellingOf(base: string): string | undefined {
  const listed = OTHER_SPELLING.get(base);
  if (listed !== undefined) return listed;
  const respelt = RULES.find(([pattern]) => pattern.test(base));
  return respelt && base.replace(...respelt);
}
