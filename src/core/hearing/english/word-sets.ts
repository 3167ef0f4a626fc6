export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The dot after these does not end a sentence. */
export const ABBREVIATIONS = wordSet(`
  approx asst avg cf corp dept dr esp est excl fig govt inc incl jr ltd mgmt misc mr mrs mt prof sr
  st vol vs
`);

/** Written in capitals in a term, these are acronyms and are heard only in capitals. */
export const COMMON_WORDS = wordSet(`
  ad ah am an as at be by do eh go ha he hi if in is it ma me my no of oh on or ox pa pm so to um
  up us we

  ace act add age ago aid aim air all and ant any ape apt arc are ark arm art ash ask ate awe bad
  bag ban bar bat bay bed bee beg bet bid big bin bit bot bow box boy bud bug bus but buy cab can cap
  car cat cob cod cog con cop cot cow cry cub cue cup cut dad dam day den did die dig dim dip doe
  dog dot dry due dug ear eat egg ego elf elk elm end era eve eye fan far fat fed fee few fig fin
  fit fix fly foe fog for fox fun fur gap gas gem get gig gin god got gum gun gut guy had ham has
  hat hen her hid him hip his hit hop hot how hub hug hut ice ill ink inn ion its jam jar jaw jet
  job joy key kid kit lab lad lag lap law lay led leg let lid lie lip lit log lot low mad man map
  mat max may men met mix mob mom mop mud mug nap net new nod nor not now nut oak oar odd off oil
  old one opt ore our out owe owl own pad pal pan par pat paw pay pea peg pen pep per pet pie pig
  pin pip pit pod pop pot pro pub put rag ram ran rap rat raw ray red rib rid rig rim rip rob rod
  rot row rub rug rum run sad sap sat saw say sea see set sew she shy sin sip sir sit six ski sky
  sod son sop sow soy spa spy sub sue sum sun tab tag tan tap tar tax tea ten the tie tin tip toe
  ton too top tot tow toy try tub tug two use van vat vet via war was wax way web wet who why wig
  win wit won wow yes yet you zip zoo

  able acid aids also area army away baby back bake ball band bank bare base bash beam bean bear
  beat belt bend best beta bird bite blue boat body bold bolt bomb born burn busy bond bone book boom boot boss both
  cage cake call calm came camp cape card care cart case cash cast cell chat chef chip city clap
  clay clip club coal coat code cogs coin cold come cook cool cope copy cord core corn cost crab crew crop
  cube cure cute dare dark dart dash data date dawn dead deal dear deck deep desk dial dice diet dime
  dirt disc dish dock does dome done door dope dose down drag draw drip drop drum duck dust duty
  each earn ease east easy echo edge else epic even ever exit face fact fade fail fair fake fall fame
  farm fast fate fear feat feed feel file fill film find fine fire firm fish five flag flat flip
  flow foam fold food foot fork form four free frog from fuel full fund fuse gain game gate gave
  gear gift girl gist give glad glow glue goal goat gold golf gone good grab grid grin grip grit
  grow hack hair half hall halo halt hand hard harm have head heal heap hear heat help here hero
  hide high hill hint hire hold hole home hook hope host hour huge hunt icon idea inch into iris
  iron item jade join jump just keen keep kick kind king kiss kite know lace lack lake lamb lamp
  land lane last late lead leaf leak lean leap left lend lens less life lift like lime line link
  lion list live load loan lock long look loop lord lose loss lost love luck made mail main make
  many mark mars mask mass mast mate math maze meal mean meat meet menu mesh mess mild mile milk
  mill mind mine mint miss mist mode mood moon more moss most move much muse must nail name near
  neat need nest news next nice nine none nose note once only open oval over pace pack pact page
  paid pain pair palm park part pass past path peak pear peel peer pert pest pick pile pill pine
  pink pipe plan play plot plug plus poem poet pole poll pond pool poor port pose post pray prop
  pull pump pure push race rack raft rage raid rail rain ramp rank rare rate read real reap rent
  rest rice rich ride ring ripe rise risk road roam roar rock role roll roof room root rope rose
  rule rush rust safe saga sage said sail sale salt same sand save scan seal seat seed seek seem
  seen self sell send sent shed ship shop shot show shut sick side sign silk sing sink site size
  skip slam slap slim slip slot slow snap snow soap soar sock soft soil sold some song soon sort
  soul soup span spin spot star stay stem step stir stop such suit sure surf swap swat tail take
  tale talk tall tame tank tape task team tear tell tend tent term test text than that them then
  they thin this tide tidy tile time tiny tips tire toll tone tool tour town trap tree trim trip
  true tube tune turn twin type unit upon used user vast very vest vice view visa void vote wage
  wait wake walk wall want ward warm warn wash wasp wave weak wear week well went were west what
  when whip wide wife wild will wind wine wing wipe wire wise wish with wolf wood word work worm
  wrap yard yarn year your zero zone

  basic clear crisp dream first grasp heart invest pearl prince prism reach scope sharp smart solid
  space spice stride swift
`);

/** Without its apostrophe, each contraction that would spell one of these is another word. */
export const NOT_CONTRACTIONS = wordSet("hell id ill shed shell wed well were whore");

/** Said before a vowel in French and Italian: `l'innovation`, `dell'azienda`. */
export const ELISIONS = wordSet("c d j l m n qu s t all dall dell nell sull un");
