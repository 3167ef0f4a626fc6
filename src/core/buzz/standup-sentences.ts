import { entries, type Grammar } from "./grammar.ts";

/** Software that runs, and so can misbehave. */
const SERVICES = entries(`
  cron job | linter | cache | shell script | API gateway | load balancer | message queue
  build pipeline | test suite | login page | billing service | search index | database | webhook
  settings page | admin panel | checkout flow | onboarding wizard | parser | compiler | bundler
  formatter | scheduler | router | proxy | firewall | cluster | container | microservice | lambda
  sidecar | daemon | worker pool | thread pool | event bus | CLI | seed script | backup job
  data pipeline | data warehouse | dashboard | spreadsheet | CSV importer | PDF exporter | logger
  notification service | payment adapter | auth middleware | session store | rate limiter
  circuit breaker | health check | status page | plugin | mock server | deploy script | CI runner
  VPN | mobile app | browser extension | service worker | chatbot | recommendation engine
  spam filter | image resizer | URL shortener | GraphQL resolver | REST endpoint | YAML generator
  garbage collector | connection pool | reverse proxy | shopping cart
`);

const PIECES_OF_CODE = entries(`
  monorepo | tooltip | dropdown | modal | cookie banner | sidebar | progress bar | loading spinner
  carousel | config file | Dockerfile | Makefile | regex | state machine | SDK | SQL query
  stored procedure | schema | migration | email template | feature flag | helper | utility class
  base class | singleton | factory | wrapper | abstraction layer | polyfill | callback
  event handler | error handler | switch statement | for loop | global variable | enum
  type definition | unit test | integration test | snapshot test | test fixture | Helm chart
  Terraform module | style sheet | design system | dark mode toggle | date library | retry loop
  date picker | password form | autocomplete widget | XML feed | ORM | captcha | Git hook
`);

/** Updates from a software team. The joke is on the speaker and the code, never on a colleague. */
export const STANDUP: Grammar = {
  sentence: entries(`
    Yesterday I {verb.past} the {adjective} {thing}. Today I will {chore}.
    Yesterday I {chore.past}. Today I am {verb.ing} the {thing}. {aside}
    Yesterday I {operate.past} the {service}. Today I am finding out why it {misbehave.s} {condition}.
    Yesterday I {operate.past} the {service}, and today I will apologize to {person}. {aside}
    Yesterday was mostly {meeting.plural}, but I did manage to {verb} a/an {adjective} {thing}.
    Same as yesterday: {verb.ing} the {thing} and {chore.ing}.
    Today I plan to {verb} the {adjective} {thing} and, time permitting, {chore}.
    Today I am pairing with {person} to {verb} the {adjective} {thing}.
    Today's goal is to {verb} the {thing} without waking the {adjective} {service}.
    Quick update: the {service} still {misbehave.s}, but now only {condition}. {aside}
    Nothing to report, except that the {adjective} {service} now {misbehave.s} {condition}.
    Not much from me: I {verb.past} the {thing}, {chore.past} and went to lunch.
    No blockers, unless you count {cause} and a/an {temper} {bug} in the {thing}.
    No blockers. Well, the {service} {misbehave.s} {condition}, but I am {chore.ing}.
    I am waiting on {blocker}, so I am {verb.ing} the {adjective} {thing} instead.
    I am blocked until I get {blocker}. In the meantime I have {verb.done} the {thing} and {chore.done}.
    I can {verb} the {thing} as soon as I get {blocker}. {aside}
    I spent {duration} {verb.ing} the {thing}, and the problem turned out to be {cause}.
    I spent {duration} chasing a/an {bug} in the {thing}. It was {cause}.
    I set out to {errand} and ended up {verb.ing} the entire {thing}. {aside}
    I only meant to {errand}, but now the {service} {misbehave.s} {condition}.
    To {errand}, I first have to {verb} the {thing}, which depends on a/an {adjective} {thing}.
    I found a/an {bug} in the {thing} and have promoted it to a feature. Next I will {chore}.
    I fixed the {bug} in the {thing}, which revealed a/an {temper} {bug} underneath.
    I traced the {bug} to a/an {adjective} {thing} that I wrote myself. {aside}
    I rewrote the {service} in {technology}, and it still {misbehave.s}, only faster. {aside}
    I replaced the {adjective} {thing} with {technology} and {filler}.
    I have {operate.done} the {service} and, in an unrelated development, {place} is down. {aside}
    I {chore.past} for {duration}, and the {thing} fixed itself. {aside}
    I can't reproduce the {bug}, although I hear that the {service} {misbehave.s} {condition}.
    I asked an AI to {verb} the {thing}, and it confidently added a/an {bug}. {aside}
    I wrote a script to {operate} the {service}. It took {duration} and saves four seconds a year. {aside}
    I deleted a/an {adjective} {thing} that nobody used, and immediately heard from {person}. {aside}
    I wrote a design doc on {verb.ing} the {thing}, and {person} suggested {technology}.
    I estimated two points for {verb.ing} the {thing}, but that was before I met the {adjective} {thing}.
    I'll keep this short: the {adjective} {thing} had one {bug}, and now it has two. {aside}
    I'm {progress} with the {thing}; I just need to {verb} it and {chore}.
    I'm {progress} with the {adjective} {thing}, so expect a pull request {eta}.
    The {thing} works on my machine, so I propose that we ship my machine to {place} {eta}. {aside}
    The {adjective} {thing} is done, apart from the tests, the docs and a/an {bug}. {aside}
    The {service} {misbehave.s} {condition}. My leading theory is {cause}.
    The {service} is not broken; it just {misbehave.s} {condition}. {aside}
    The {bug} is back, and it has brought a/an {bug}. I will {verb} the {thing} {eta}.
    The root cause was {cause}. The fix is to {operate} the {service} and never speak of it again. {aside}
    The tests for the {adjective} {thing} now pass, but only {condition}. {aside}
    The ticket said "{errand}", so naturally I am {verb.ing} the {adjective} {thing}.
    The {meeting} ran long, so the {adjective} {service} will have to {operate} itself.
    My pull request to {errand} also {verb.s} the {adjective} {thing}. {aside}
    My one-line fix for the {bug} now touches the {thing}, the {thing} and {place}.
    Good news: the {service} no longer {misbehave.s}. Bad news: it {misbehave.s} {condition}.
    Small win: the {adjective} {service} survived {duration} in {place}. {aside}
    Heads up: I will {operate} the {service} {eta}, so please stay out of {place}.
    Does anyone know why the {adjective} {service} {misbehave.s} {condition}?
    Does anyone own the {adjective} {service}? I may have accidentally {operate.done} it.
    Can we take this offline? It involves {cause}, {technology} and a/an {adjective} {thing}.
    Could I get a review on my {thing}? It is mostly {technology} and {filler}. {aside}
    Sorry I'm late; I was {chore.ing} because the {service} {misbehave.past} again.
    Sorry, I was on mute. I said that I {verb.past} the {thing} and {chore.past}.
    Apparently the {adjective} {thing} was the only thing keeping {place} alive. I will {chore} {eta}.
    According to {person}, the {service} has always {misbehave.done} {condition}.
    After spending {duration} {chore.ing}, I can confirm that the {thing} is {flaw}.
    On call was quiet, apart from a/an {bug} in {place} and {duration} of {operate.ing} the {service}.
    As agreed in the {meeting}, we will {verb} the {thing} {eta} and blame {cause}.
    Carrying over from last sprint: {verb} the {thing}, {errand} and {chore}.
    If nobody objects, I will {operate} the {adjective} {service} {eta}.
    In my defense, the {thing} was already {flaw} when I started {verb.ing} it. {aside}
    Technically, the {bug} is fixed, as long as nobody {operate.s} the {service} {condition}.
    It turns out that we have a/an {adjective} {service} whose only job is to {operate} the {service}.
  `),

  about: entries(`
    Yesterday I looked into {topic}. Today I will {chore} and {verb} the {thing}.
    Same as yesterday: thinking about {topic} and {verb.ing} the {adjective} {thing}.
    Today I am pairing with {person} on {topic}, unless the {service} {misbehave.s} again. {aside}
    Quick update on {topic}: the {service} still {misbehave.s}, but now only {condition}.
    No blockers on {topic}, unless you count {cause} and a/an {temper} {bug}. {aside}
    I can get back to {topic} as soon as I have {blocker}. Until then I will {chore} and {errand}.
    I spent {duration} on {topic}, and the real problem turned out to be {cause} in the {thing}. {aside}
    I set out to work on {topic} and ended up {verb.ing} the entire {thing}. {aside}
    Before I can touch {topic}, I have to {verb} the {thing}, which depends on a/an {adjective} {thing}.
    I asked an AI about {topic}, and it confidently added a/an {bug} to the {thing}. {aside}
    I wrote a design doc on {topic}, and {person} suggested {technology} and {filler}. {aside}
    I estimated two points for {topic}, but that was before I met the {adjective} {thing}. {aside}
    I'm {progress} with {topic}; I just need to {verb} the {thing} and {chore}.
    I'm {progress} with {topic}, so expect a/an {adjective} demo {eta}. {aside}
    The {meeting} about {topic} ran long, so the {service} will have to {operate} itself. {aside}
    Good news: I started on {topic}. Bad news: the {service} now {misbehave.s} {condition}.
    Does anyone know why the {adjective} {service} {misbehave.s} whenever I mention {topic}?
    Can we take {topic} offline? The short version involves {cause}, {technology} and a/an {thing}.
    Sorry I'm late; I was explaining {topic} to {person} while {operate.ing} the {service}. {aside}
    After spending {duration} {chore.ing}, I plan to tackle {topic} with {technology} and {filler}.
    Carrying over from last sprint: understand {topic}, {errand} and {verb} the {thing}.
    In my defense, the {thing} was already {flaw} when I took over {topic} from {person}. {aside}
    My one-line change for {topic} now touches the {thing}, the {thing} and {place}.
    I have a workaround for {topic}, as long as nobody {operate.s} the {service} {condition}.
  `),

  /** What can be done to any `thing`. */
  verb: entries(`
    debug | refactor | rewrite | patch | revert | benchmark | profile | deprecate | document | mock
    stub | lint | fork | untangle | simplify | optimize | overengineer | parallelize | instrument
    rename | reformat | decouple | modularize | unit-test | reverse-engineer | monkey-patch
    hard-code | feature-flag | duct-tape | audit | appease | interrogate | exorcise | harden | prune
    generalize | prototype | retire | rewire | polish | tame | stabilize | modernize | rethink
    demystify | fix | review | test | rework | redesign | reorganize | repair | rescue | overhaul
    dissect | investigate | inspect | decipher | declutter | streamline | tweak | tune | extend
    replace | duplicate | reinvent | restructure | salvage | wrestle with | tinker with | poke at
    reason with
  `),

  /** What can be done only to a `service`. */
  operate: entries(`
    deploy | redeploy | restart | reboot | migrate | containerize | upgrade | downgrade | shard
    throttle | rebuild | reconfigure | reinstall | hotfix | sandbox | stress-test | load-test
    rate-limit | dockerize | quarantine | replicate | decommission | disable | reset | recompile
    babysit | resurrect | unplug | relaunch | autoscale | wipe | clone | suspend | power-cycle
    reprovision | rehost | overload | isolate | patch | revert | retire
  `),

  adjective: entries(`
    flaky | ancient | haunted | undocumented | legacy | deprecated | temporary | experimental
    brittle | bloated | cursed | mysterious | load-bearing | homegrown | half-migrated | orphaned
    overengineered | untested | unmaintained | auto-generated | copy-pasted | hand-rolled
    nocturnal | eventually consistent | mostly harmless | single-threaded | stateless | serverless
    recursive | asynchronous | distributed | idempotent | immutable | nondeterministic
    self-healing | sentient | enterprise-grade | vibe-coded | artisanal | beloved | forgotten
    fragile | grumpy | moody | sluggish | noisy | chatty | leaky | stale | suspicious | unofficial
    unkillable | vintage | shiny | third-party | open-source | cloud-native | event-driven
    type-safe | loosely typed | monolithic | memory-hungry | over-mocked | deeply nested
    tightly coupled | poorly named | well-meaning | unsupervised | read-only | write-only
    redundant | obsolete | optimistic | ominous | business-critical | backward-compatible
    production-ready | feature-complete | misunderstood | prehistoric | inherited | improvised
    elaborate | opinionated | underfunded | unusually quiet
  `),

  /** Each follows "is". */
  flaw: entries(`
    flaky | haunted | cursed | brittle | bloated | deprecated | on fire | unreadable | leaking
    upside down | held together with tape | beyond help | making that noise | out of warranty
    half-migrated | fragile | sentient | undocumented | in a mood | smoking | a little bent
    older than the company | mostly comments | out of memory
  `),

  service: SERVICES,
  thing: [...SERVICES, ...PIECES_OF_CODE],

  filler: entries(`
    hope | duct tape | good intentions | TODO comments | string concatenation | magic numbers
    optimism | pasted snippets | print statements | apologies | guesswork | sleep statements
    whitespace | nested callbacks | sheer willpower | commented-out code | global state | caffeine
    boilerplate | crossed fingers
  `),

  /** Each describes a `bug`. */
  temper: entries(`
    subtle | intermittent | elusive | stubborn | classic | textbook | enormous | tiny | charming
    familiar | brand-new | ancient | exotic | unrelated | shy | majestic | rare | persistent
    well-hidden | award-worthy | embarrassing | ambitious | load-bearing | surprisingly elegant
  `),

  /** Countable. */
  bug: entries(`
    race condition | memory leak | deadlock | off-by-one error | null pointer | infinite loop | typo
    stack overflow | merge conflict | regression | heisenbug | edge case | corner case | timeout
    segfault | rounding error | type error | circular dependency | cache miss | retry storm | glitch
    dangling pointer | zombie process | broken link | encoding problem | buffer overrun
    integer overflow | unhandled rejection | silent failure | N+1 query | layout shift | slowdown
    version mismatch | breaking change | failed assertion | permissions error | deprecation warning
    division by zero | kernel panic | feedback loop | phantom read | 404 | latency spike
    swallowed exception | logic error | naming collision | livelock
  `),

  cause: entries(`
    DNS | a missing semicolon | a trailing comma | daylight saving time | a leap year | time zones
    an expired certificate | a stray space | cosmic rays | a full disk | a loose cable | Unicode
    a tab among the spaces | an invisible character | floating-point arithmetic | caps lock | CORS
    YAML indentation | a comment that lied | my own code from March | a forgotten TODO | hubris
    an environment variable | a hard-coded date | Windows line endings | wishful thinking | optimism
    a cat on the keyboard | an emoji in a filename | a user named Null | the wrong branch | entropy
    an unsaved file | a misplaced bracket | a copied forum answer | a minor version bump | gremlins
    a transitive dependency | an ad blocker | a sleep statement | two files with the same name
    a magic number | an extra slash | a lowercase L | the string "undefined" | a negative zero
    an unpaid invoice | the office Wi-Fi | a browser tab from last week
    a well-placed print statement | technical debt | a default value | an overzealous autocorrect
    a single equals sign | bad luck | a workaround for another workaround | an empty array
    a smart quote | premature optimization
  `),

  /** What a piece of software does; each is complete without an object. */
  misbehave: entries(`
    crash | hang | time out | freeze | panic | leak memory | return null | drop every third request
    restart itself | eat all the RAM | log everything twice | fail silently | fail loudly | sulk
    throw a teapot error | send emails to itself | speak Latin | render upside down | run backward
    report success | ignore its config | page the whole team | forget who you are | round up to zero
    fill the disk | spin the fans | print "here" | pretend to be healthy | go back to 1970 | stall
    return yesterday's data | ask for a password | sort by mood | turn everything blue | give up
    invent new users | divide by zero | wait for itself | open forty tabs | redirect to nowhere
    answer in XML | skip the number seven | delete its own logs | charge in the wrong currency
    demand a restart | play dead | flicker | beep | hallucinate | retry forever | take a nap
    misplace the decimal point | reply to all | reject its own output | work perfectly
  `),

  condition: entries(`
    on Tuesdays | in production | during demos | when nobody is watching | after midnight
    in Safari | under load | on my machine | on the first of the month | in dark mode
    during a full moon | when I share my screen | on Friday afternoons | behind the VPN | in CI
    on the second try | before coffee | at exactly noon | in leap years | on hotel Wi-Fi
    for our biggest customer | when the logs are off | in alphabetical order | over the weekend
    on small screens | at random | when it rains | in the southern hemisphere | during lunch
    on battery power | while I am on call | after every deploy | on odd-numbered ports
    in incognito mode | with the debugger attached | on public holidays | at the end of the quarter
    when the cache is warm | east of Greenwich | whenever I say it's fixed
    five minutes before a release | in front of investors | on Mondays
  `),

  /** What the speaker does; each is complete without an object. */
  chore: entries(`
    stare at the logs | read the documentation | question my assumptions | add more print statements
    turn it off and on again | update my dependencies | close some browser tabs | groom the backlog
    move tickets around | argue with the compiler | confide in the rubber duck | shave a yak
    wait for CI | resolve merge conflicts | rename variables | answer review comments
    clear my inbox | tweak my editor theme | reorganize my dotfiles | draw boxes and arrows
    write a postmortem | scroll through stack traces | search for the error message
    reinstall everything | rerun the build | pay down tech debt | revise my estimates
    chase approvals | mute some alerts | make more coffee | negotiate with the type checker
    apologize to the database | dig through the commit history | practice looking busy
    rehearse the demo | count the warnings | water the office plant | regroup
    reflect on my choices | delete node_modules | try to exit Vim | fill in my timesheet
    take a walk | attend mandatory training | bikeshed | context-switch | look for my notes
    watch a progress bar | comment things out | increase the timeout | lower my expectations
    blame the network | pace | consult the ancient wiki | decipher my own handwriting
    hunt for a free meeting room | sharpen my tools | rotate my passwords | feed the build server
    bargain with the linter | refresh the dashboard | update the ticket | copy from the old project
    hope for the best
  `),

  /** Jobs that sound as if they take five minutes. */
  errand: entries(`
    fix a typo | change a button color | bump a version | center a div | rename one variable
    update the copyright year | add a log line | remove an unused import | move the logo two pixels
    add a checkbox | sort a list | delete a comment | correct the footer | swap an icon
    add a comma | shorten a label | tidy one function | silence a warning | make the link blue
    format a date | round the corners | hide a column | change the favicon | trim some whitespace
    reword an error | add one field | fix the padding | capitalize a heading | raise a limit
    update a screenshot
  `),

  blocker: entries(`
    a code review | access to staging | a decision from Product | the latest designs
    a license | security approval | a reply from the vendor | a green build | my new laptop
    requirements | a password reset | sign-off from Legal | an API key | a definition of done
    a working VPN | permission to request permission | an answer to my question from June
    a second approval | a ticket number | realistic test data | budget approval | a free afternoon
    a quiet hour | the results of the spike | an invite to the right channel | a bigger monitor
    inspiration | a meeting with the architects | steps to reproduce | the missing half of the spec
    admin rights | an upstream fix | a name for the project | consensus on tabs | a charger
    clarity on scope
  `),

  duration: entries(`
    three hours | two days | a whole sprint | six hours | a week | an entire afternoon
    nine minutes | forty minutes | half a day | eleven hours | a long weekend | two pots of coffee
    a full morning | ninety minutes | four working days | one very long hour | a fortnight
    five story points | three meetings | a fiscal quarter | twenty minutes | eight hours
    a lunch break | a month
  `),

  eta: entries(`
    by Friday | after lunch | next sprint | this afternoon | probably tomorrow | any day now
    before the demo | right before my vacation | at five on Friday | once the build is green
    sometime this quarter | after one more coffee | first thing tomorrow | by end of day
    right after this call | when the dust settles | during the code freeze
    as soon as I find my charger | in the usual two weeks | before anyone notices | tonight
    when morale improves | after the retro | early next year | while everyone is at the offsite
  `),

  progress: entries(`
    90 percent done | almost done | basically done | nearly finished | halfway done
    99 percent done | emotionally done | done in principle | making progress | getting somewhere
    all but finished | more or less finished | on the home stretch | technically done
    spiritually finished
  `),

  place: entries(`
    production | staging | the dev environment | the main branch | the demo account | the QA cluster
    the data center | the sandbox | the intranet | the marketing site | the company wiki | preprod
    the customer portal | the European region | the build farm | the test lab | the public beta
    the help center | the backup site | the other staging
  `),

  technology: entries(`
    Rust | Go | TypeScript | Bash | Perl | COBOL | Haskell | Fortran | Lisp | PHP | Java | Python
    Kotlin | Elixir | Zig | Prolog | assembly | WebAssembly | Excel macros | pure CSS | plain SQL
    jQuery | YAML | regular expressions | Visual Basic | awk | Lua | Erlang | C++ | Ruby | OCaml
    this week's framework | nested ternaries | a language of my own | Smalltalk | vanilla JavaScript
  `),

  person: entries(`
    the on-call engineer | our product manager | the security team | the tech lead | the new hire
    the database admin | QA | the platform team | the scrum master | our designer | Support
    the CTO | the rubber duck | the staff engineer | the original author | the vendor
    our one beta user | the release manager | the data team | the architect | the auditors
    the intern | the office dog | a stranger on a forum | the help desk | Finance | the night shift
    the code owner
  `),

  meeting: entries(`
    retro | planning session | refinement session | design review | incident review
    all-hands meeting | sync | one-on-one | sprint demo | kickoff | architecture review | interview
    brainstorm | estimation workshop | bug bash | roadmap review | knowledge transfer | quick call
    postmortem | pre-planning meeting | vendor pitch | team lunch | fire drill | handover
  `),

  aside: entries(`
    No blockers. | That's it from me. | Back to you. | More on that tomorrow. | Please don't ask.
    I have learned nothing. | Morale is high. | It's fine. | I regret nothing. | Ticket to follow.
    Otherwise, on track. | Send snacks. | Who's next? | I'll update the board. | Reviews welcome.
    We move on. | Do not refresh. | Still two points. | This is progress. | Nobody touch anything.
    I'm as surprised as you are. | Details are in the thread. | Let's call it a spike. | Ship it.
    I consider this a win. | The docs say otherwise. | I need a minute. | Happy to pair.
    Wish me luck. | It made sense at the time. | Works as designed.
    I'll save the rest for the retro. | Long story. | There is a diagram. | Estimates are unchanged.
    What could go wrong? | I blame past me. | Tests are on the way. | The graph looks great, though.
    I will not be taking questions.
  `),
};
