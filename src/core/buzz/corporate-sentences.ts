import { entries, type Grammar } from "./grammar.ts";

/** Announcements from management. The joke is on the jargon, never on a kind of person. */
export const CORPORATE: Grammar = {
  sentence: entries(`
    {opener}, we need to {verb} our {adjective} {noun} {deadline}.
    {opener}, we can't {idiom} without a/an {adjective} {noun}.
    {opener}, {virtue} is just {virtue} with a bigger {noun}.
    {opener}, every {noun} is a/an {noun} waiting to be {verb.done}.
    {opener}, {office} is now a/an {adjective} {noun}.
    {opener}, the {noun} is not going to {verb} itself. Let's {idiom}.
    {opener}, our {noun} needs less {virtue} and more {virtue}.
    Let's {idiom} and {adverb} {verb} the {noun}.
    Let's not {idiom} until {team} has {verb.done} the {noun}.
    Let's park the {noun} for now and {idiom} at the {meeting}. {aside}
    Before we {idiom}, can someone {verb} the {adjective} {noun}?
    Can we {verb} the {noun} {deadline}, or do we need another {meeting}?
    Quick question: who owns the {adjective} {noun}, and have they {verb.done} it?
    More of a comment than a question, but shouldn't we {verb} the {noun} before we {idiom}?
    What if, instead of {verb.ing} the {noun}, we simply {idiom.past}?
    Before we give up on the {noun}, has anyone tried {verb.ing} it with sheer {virtue}?
    I love the {virtue}, but is it {adjective} enough to help us {idiom}?
    I hear you, and I'd like to {verb} that concern at a/an {adjective} {meeting}.
    I hate to {idiom}, but our {noun} could be a lot more {adjective}.
    Per my last email, {team} cannot {verb} the {noun} without a/an {meeting}.
    Friendly reminder: please {verb} your {noun.plural} {deadline}. {aside}
    Looping in our {role}, who has {verb.done} more {noun.plural} this year than {team}.
    Moving {team} to BCC so that the rest of us can {verb} the {noun} and {idiom}.
    I am out of the office {verb.ing} our {noun}. If you urgently need {virtue}, contact the {role}.
    Sorry, I was on mute. I was saying that we should {adverb} {verb} our {adjective} {noun.plural}.
    I have a hard stop, so let's {verb} the {noun} and {idiom} {deadline}.
    Our mission is to {adverb} {verb} {virtue}, one {noun} at a time.
    Our values are {virtue}, {virtue} and, budget permitting, {virtue}. {aside}
    Our {adjective} {noun} {verb.s} {virtue} so that you don't have to.
    Our five-year plan is to {verb} the {noun}, {idiom} and get acquired.
    We don't sell {noun.plural}. We sell {adjective} {virtue}.
    We are not just a/an {noun}; we are a/an {adjective} family with a passion for {virtue}.
    We put the {virtue} back into {adjective} {noun.plural}.
    We have {adverb} {verb.done} {office} to better reflect our commitment to {virtue}.
    We take {virtue} seriously, which is why we have {verb.done} {office}. {aside}
    We are hiring a/an {adjective} {role} to {verb} our {noun}.
    The ideal candidate has ten years of experience in {verb.ing} {noun.plural} and can {idiom} unsupervised.
    Please welcome our new {role}, who will be {verb.ing} {virtue} and looking after {office}.
    After a/an {adjective} {meeting}, leadership has decided to {idiom}. {aside}
    Following a/an {meeting} with {team}, {office} will be known as the {adjective} {noun}.
    Effective immediately, all {noun.plural} must be {adjective} and approved by the {role}.
    In lieu of a bonus, everyone will receive a/an {adjective} {noun} and a/an {perk}.
    To celebrate record {metric}, whoever {verb.s} the most {noun.plural} wins a/an {perk}.
    Good news: {metric} is up {amount} since we {verb.past} the {noun}.
    Although {setback}, our {noun} has never been more {adjective}. {aside}
    Yes, {setback}, but think of it as a chance to {verb} our {adjective} {noun}.
    It has come to my attention that {setback}. Our {role} will {idiom} {deadline}.
    The bad news is that {setback}. The good news is that {team} has {verb.done} the {noun}.
    If you ignore {metric}, this was a truly {adjective} quarter for our {noun}. {aside}
    As this slide clearly shows, {adjective} {noun.plural} lead to {virtue}. {aside}
    The board wants {metric} up {amount}, so we are {verb.ing} {office}.
    The consultants recommend that we {verb} the {noun}, {idiom} and hire more consultants.
    The {meeting} could have been an email, but an email can't {verb} a/an {adjective} {noun}.
    The {meeting} has been moved so that {team} can finish {verb.ing} the {noun}.
    The key takeaway from the {meeting} is that {adjective} {noun.plural} need {virtue}.
    This is not a reorg. We are merely turning {team} into a/an {adjective} {noun}. {aside}
    It's not a delay; it's a/an {adjective} opportunity to {verb} the {noun}.
    Humbled to announce that I have {verb.done} my first {adjective} {noun}. {aside}
    Here is what {anecdote} taught me about {verb.ing} {adjective} {noun.plural}.
    While {anecdote}, I realized that true {virtue} means daring to {idiom}. {aside}
    Managers {verb} {noun.plural}. Leaders {idiom}.
    Stop {verb.ing} your {noun} and start {idiom.ing}.
    Why {idiom} when you could {adverb} {verb} a/an {noun}?
    Nobody ever got fired for {adverb} {verb.ing} a/an {adjective} {noun}.
    While our competitors {idiom}, we will be {adverb} {verb.ing} {virtue}.
    Think of it as {office}, but {adjective} and powered by {virtue}. {aside}
    Phase one: {verb} the {noun}. Phase two: {idiom}. Phase three: {virtue}.
    If we {idiom} now, {team} can {verb} the {noun} {deadline}.
    My door is always open, unless I am {verb.ing} {noun.plural} with the {role}.
    Customers keep telling us that they want {adjective} {noun.plural} with more {virtue}. {aside}
  `),

  about: entries(`
    {opener}, we need to {adverb} {verb} {topic} {deadline}.
    {opener}, think of {topic} as a/an {adjective} {noun}. {aside}
    {opener}, we can't {idiom} until we have {verb.done} {topic}.
    Let's park {topic} for now and {idiom} at the {meeting}. {aside}
    Let's not think of {topic} as a problem, but as a/an {adjective} chance to {idiom}. {aside}
    Quick question: who owns {topic}, and can they {verb} a/an {adjective} {noun}?
    More of a comment than a question, but shouldn't we {verb} {topic} before we {idiom} with {team}?
    What if, instead of {verb.ing} {topic}, we simply {idiom.past} and blamed {team}?
    I love the {virtue} around {topic}, but where is the {adjective} {noun}?
    Per my last email, {team} cannot {verb} {topic} without a/an {adjective} {meeting}.
    Looping in our {role}, who will {adverb} {verb} {topic} {deadline}.
    Sorry, I was on mute. I was saying that we should turn {topic} into a/an {adjective} {noun}. {aside}
    After a/an {adjective} {meeting}, leadership has decided to rebrand {topic} as a/an {noun}.
    Effective immediately, all questions about {topic} go to the {role}, who is busy {verb.ing} {office}.
    Good news: {metric} is up {amount} since we started {verb.ing} {topic}. {aside}
    Although {setback}, we remain {adverb} committed to {topic} and to {virtue}.
    The consultants have studied {topic}, and recommend more {virtue}, a/an {noun} and more consultants.
    The {meeting} about {topic} could have been an email, but an email can't {verb} a/an {noun}.
    Humbled to announce that {anecdote} taught me all I know about {verb.ing} {topic}. {aside}
    Managers talk about {topic}. Leaders {idiom} and {verb} {virtue}.
    Phase one: {verb} {topic}. Phase two: {idiom}. Phase three: {virtue}.
    To thank you for your {adjective} work on {topic}, {team} has approved one {perk}, to share. {aside}
    We have formed a task force on {topic}. Its first job is to {verb} {office} {deadline}.
    Some of you have concerns about {topic}. I hear you, and I have {verb.done} {office}. {aside}
  `),

  opener: entries(`
    at the end of the day | going forward | to be fully transparent | net-net | big picture
    from thirty thousand feet | just to level-set | with my strategy hat on | directionally
    to play devil's advocate | in the current climate | as per the deck | for visibility
    to piggyback on that | zooming out | with all due respect | in the spirit of candor
    as I said at the offsite | reading the room | strategically speaking | long story short
    if I may be disruptive | at a high level | through a customer lens | all things being equal
    as we head into Q4 | now more than ever | for those who just joined | in this economy
    as my executive coach likes to say | according to a podcast | in the interest of time
    speaking as a servant leader | at the risk of sounding tactical | from first principles
  `),

  /** Each takes an object. */
  verb: entries(`
    leverage | unlock | reimagine | operationalize | monetize | incentivize | streamline | disrupt
    synergize | optimize | socialize | productize | gamify | democratize | future-proof | right-size
    supercharge | turbocharge | empower | evangelize | harmonize | orchestrate | architect | action
    amplify | accelerate | activate | align | benchmark | bootstrap | cascade | catalyze | champion
    co-create | commoditize | consolidate | contextualize | crowdsource | curate | de-risk | de-silo
    decentralize | deprioritize | digitize | disintermediate | diversify | dogfood | elevate
    embrace | energize | envision | fast-track | federate | galvanize | globalize | greenlight
    harness | humanize | incubate | institutionalize | iterate on | jump-start | maximize | mobilize
    modernize | nurture | onboard | outsource | personalize | pilot | pivot | pressure-test
    quantify | rebrand | recalibrate | reconceptualize | redefine | reframe | reinvent | repurpose
    rethink | revitalize | revolutionize | roadmap | sanity-check | scale | showcase | spearhead
    standardize | sunset | templatize | timebox | tokenize | transform | triangulate | unbundle
    unleash | unpack | upcycle | uplevel | upsell | verticalize | visualize | white-label
    whiteboard | wordsmith | workshop | blue-sky | growth-hack | soft-launch | storyboard | war-game
    ring-fence | front-load | futurize
  `),

  adverb: entries(`
    proactively | holistically | seamlessly | strategically | synergistically | aggressively
    authentically | boldly | collaboratively | cross-functionally | dynamically | fearlessly
    frictionlessly | globally | iteratively | intentionally | mindfully | organically | passionately
    relentlessly | responsibly | ruthlessly | sustainably | thoughtfully | tactically | radically
    asynchronously | bravely | confidently | continuously | courageously | decisively | quietly
    enthusiastically | exponentially | fundamentally | humbly | laterally | meaningfully | nimbly
    opportunistically | preemptively | retroactively | robustly | tastefully | unapologetically
  `),

  adjective: entries(`
    agile | holistic | scalable | unified | actionable | best-in-class | bleeding-edge | bespoke
    world-class | mission-critical | customer-centric | data-driven | AI-powered | cloud-native
    cross-functional | next-generation | omnichannel | frictionless | turnkey | value-added | lean
    disruptive | synergistic | transformative | game-changing | forward-looking | future-ready
    results-oriented | purpose-driven | human-centered | enterprise-grade | industry-leading
    end-to-end | always-on | award-winning | asset-light | aspirational | agentic | artisanal
    backward-compatible | battle-tested | blockchain-adjacent | board-ready | bottom-up | top-down
    boundaryless | brand-aligned | budget-neutral | carbon-aware | category-defining | client-facing
    composable | consultative | cost-effective | curated | cutting-edge | digital-first | dynamic
    elastic | emergent | empathetic | evergreen | evidence-based | experiential | fit-for-purpose
    founder-led | full-stack | glocal | granular | high-impact | high-touch | high-velocity | hybrid
    hyperlocal | immersive | impactful | inclusive | innovative | insight-led | intuitive | iconic
    investor-friendly | laser-focused | low-code | market-leading | matrixed | mobile-first
    modular | multi-pronged | nimble | on-brand | on-demand | one-stop | outcome-based
    outside-the-box | paperless | performant | plug-and-play | post-digital | predictive | premium
    proactive | proprietary | quantum-ready | real-time | recession-proof | resilient
    revenue-adjacent | robust | ROI-positive | seamless | self-service | snackable
    solution-oriented | state-of-the-art | sticky | strategic | sustainable | tailor-made
    thought-leading | ubiquitous | user-friendly | viral | vendor-agnostic | vertically integrated
    visionary | white-glove | win-win | zero-touch | 360-degree | 10x | KPI-driven | executive-level
    slide-ready | unprecedented | hands-on
  `),

  /** Countable. */
  noun: entries(`
    roadmap | paradigm | flywheel | ecosystem | framework | pipeline | platform | playbook | funnel
    deliverable | initiative | value proposition | north star | core competency | workstream
    touchpoint | customer journey | action item | business case | center of excellence | dashboard
    operating model | growth engine | go-to-market strategy | mission statement | org chart | OKR
    KPI | MVP | SWOT analysis | scorecard | slide deck | one-pager | white paper | heat map | moat
    moonshot | quick win | use case | value chain | value stream | vertical | vision | mindset
    methodology | milestone | narrative | pain point | partnership | persona | pillar | portfolio
    proof of concept | revenue stream | road show | runway | silo | solution | steering committee
    task force | tiger team | toolkit | transformation | war room | workflow | brand promise
    best practice | big bet | blueprint | building block | capability | change agenda | charter
    community of practice | competitive advantage | content strategy | cost center | data lake
    decision tree | differentiator | digital twin | elevator pitch | enabler | exit strategy
    feedback loop | force multiplier | Gantt chart | governance layer | growth hack | guardrail
    hockey stick | idea factory | incubator | inflection point | innovation lab | knowledge base
    learning curve | lever | loyalty program | marketplace | maturity model | mental model
    offering | opportunity space | parking lot | pivot table | point of view | quadrant
    risk register | sales motion | sandbox | source of truth | stakeholder map | stretch goal
    success story | supply chain | sweet spot | swim lane | talent pool | talking point
    target state | tipping point | unicorn | value driver | Venn diagram | wheelhouse
    win-loss review | executive summary
  `),

  /** Uncountable. */
  virtue: entries(`
    synergy | alignment | bandwidth | thought leadership | mindshare | innovation | agility | buy-in
    shareholder value | operational excellence | customer delight | disruption | engagement | impact
    accountability | authenticity | brand equity | business acumen | change management | clarity
    collaboration | connectivity | convergence | culture | design thinking | digital fluency | grit
    due diligence | efficiency | empowerment | enablement | executive presence | gravitas | hustle
    growth | hypergrowth | ideation | intrapreneurship | granularity | momentum | optionality
    organizational readiness | ownership | passion | product-market fit | productivity | purpose
    radical candor | resilience | scalability | secret sauce | servant leadership | stickiness
    storytelling | strategic ambiguity | sustainability | teamwork | traction | transparency
    upside | urgency | value creation | velocity | visibility | wellness | wow factor
    blue-sky thinking | big data | machine learning | circularity | cross-pollination
    customer obsession | governance | intentionality | knowledge transfer | mandatory fun
    positive energy
  `),

  /** Each is complete without an object. */
  idiom: entries(`
    move the needle | boil the ocean | circle back | touch base | take it offline | drill down
    think outside the box | pick the low-hanging fruit | peel the onion | close the loop | lean into it
    run it up the flagpole | push the envelope | raise the bar | shift the paradigm | fail fast
    get the ducks in a row | put a pin in it | double-click on that | go the extra mile
    double down | move the goalposts | reinvent the wheel | connect the dots | square the circle
    herd the cats | eat the elephant | break down the silos | build the plane in midair
    land the plane | ideate | skate to where the puck is going | drink from the fire hose
    take a deep dive | level up | go back to the drawing board | get on the same page
    sing from the same hymn sheet | zoom out | throw spaghetti at the wall
    put a stake in the ground | draw a line in the sand | manage up | keep the lights on
    kick the tires | look under the hood | sharpen the saw | trust the process | grow the pie
    bring more to the table | get into the weeds | give 110 percent | cross the chasm
    row in the same direction | take the helicopter view | join the conversation | own the narrative
    change the game | win the room | go viral | pivot to video | bend the curve | fill the funnel
    aim for the stars | work smarter | address the elephant in the room | kick the can down the road
    put it on the back burner | stay ahead of the curve | take it to the next level
    turn the ship around | read the tea leaves
  `),

  role: entries(`
    Chief Vibes Officer | VP of Alignment | Head of Synergy | Director of First Impressions
    Chief Storyteller | Innovation Scout | Digital Prophet | Brand Evangelist | Growth Alchemist
    Agile Coach | Futurist in Residence | Customer Happiness Architect | SVP of Special Projects
    Interim Visionary | Deputy Thought Leader | Fractional CFO | Chief of Stuff | Culture Curator
    Transformation Lead | Paradigm Engineer | Stakeholder Whisperer | Junior Vice President
    Executive Sponsor | Global Head of Local | Director of Directors | Associate Disruptor
    Meeting Strategist | Slide Librarian | Acronym Officer | Roadmap Cartographer | Funnel Mechanic
    Change Champion | Ecosystem Gardener | Principal Ideator | Bandwidth Manager
    Dashboard Sommelier | VP of Other VPs | Head of Next Steps | Chief Listening Officer
    Regional Futurist | Keeper of the Spreadsheet | Senior Buy-In Analyst | Calendar Architect
    Entrepreneur in Waiting
  `),

  /** Singular, with its article if it takes one. */
  team: entries(`
    Legal | Finance | Marketing | Sales | Procurement | Compliance | HR | IT | Product | Engineering
    Facilities | Customer Success | Corporate Strategy | Investor Relations | Internal Audit
    Payroll | the C-suite | the board | the working group | the subcommittee | the regional office
    Design | middle management | the parent company | the brand council | the innovation squad
    Operations | the party-planning committee | the PMO | Business Development | the advisory panel
    R&D
  `),

  meeting: entries(`
    offsite | all-hands | town hall | kickoff | brainstorm | sync | pre-meeting | deep dive
    debrief | fireside chat | lunch-and-learn | one-on-one | quarterly review | retreat | summit
    webinar | working session | listening tour | breakout session | check-in | huddle | hackathon
    roundtable | planning day | skip-level | strategy session | trust fall | walking meeting
    icebreaker | keynote | post-mortem | pre-mortem | power breakfast | earnings call | escape room
    calibration session | ropes course | budget review | virtual happy hour | meeting about meetings
  `),

  deadline: entries(`
    by end of day | by close of business | by Q3 | before the board notices | by yesterday
    before the next reorg | ahead of the IPO | in the fullness of time | by Friday at the latest
    before the auditors arrive | within this fiscal year | before lunch | in time for bonus season
    before the budget expires | while the market is distracted | over the long weekend | ASAP
    in the next five minutes | before the free trial ends | by the second half of next year
    before anyone asks why | as soon as the Wi-Fi is back | between now and the holiday party
    before we lose the room | on a go-forward basis | at our earliest convenience | in Q5
    before the catering runs out | ahead of the rebrand | by the end of this slide | overnight
    before the consultants bill us again | in the medium-to-near term | sooner rather than later
  `),

  /** Singular. */
  metric: entries(`
    revenue | EBITDA | engagement | brand awareness | net promoter score | market share | morale
    click-through | retention | utilization | gross margin | time to value | share of wallet | ROI
    slide count | meeting attendance | email volume | acronym density | webinar turnout | cash flow
    sticky-note consumption | lanyard adoption | reply-all activity | dashboard traffic | throughput
    customer sentiment | survey participation | buzz | employee enthusiasm | perceived progress
  `),

  amount: entries(`
    3 percent | 12 percent | 40 percent | 110 percent | 400 percent | tenfold | two basis points
    a full rounding error | an order of magnitude | by double digits | and to the right
    half a percent | several notches | in spirit | year over year | on paper
  `),

  /** Singular, with its article. */
  office: entries(`
    the coffee machine | the printer | the break room | the supply closet | the office fern
    the stapler | the elevator | the water cooler | the vending machine | the ping-pong table
    the suggestion box | the dishwasher | the microwave | the fruit bowl | the snack drawer
    the thermostat | the fire drill | the holiday party | the dress code | the intranet | the lobby
    the shared calendar | the expense form | the parking garage | the beanbag corner | the fridge
    the fax machine | the paper shredder | the company newsletter | the mailroom | the stairwell
    the lost-and-found box | the bike rack | the espresso budget | the revolving door
    the fish tank | the motivational poster | the seating chart | the coat rack | the recycling bin
    the toaster | the laminator | the cafeteria | the standing desk | the conference phone
    the hold music
  `),

  perk: entries(`
    branded water bottle | pizza party | stress ball | commemorative lanyard | tote bag | mouse pad
    certificate of appreciation | shout-out in the newsletter | fleece vest | LinkedIn endorsement
    mindfulness webinar | firm handshake | longer job title | desk succulent | five-dollar gift card
    signed copy of the CEO's memoir | reserved parking space | extra casual Friday | laptop sticker
    slightly better chair | acrylic trophy | granola bar | unpaid learning opportunity | umbrella
  `),

  setback: entries(`
    we have no customers | the product does not exist yet | nobody read the memo | sales are flat
    the budget is gone | the demo caught fire | the chart was upside down | the pilot never took off
    we missed every target | the client has stopped replying | the logo is the wrong blue
    the numbers were placeholders | our only user is a test account | the launch was last week
    nobody knows what we sell | the spreadsheet has a circular reference | the deck has 214 slides
    two teams built the same thing | the forecast was a typo | we acquired the wrong company
    the focus group fell asleep | our domain name has expired | the survey got one response
    the new slogan is already taken | the investors have questions | the merger was an accident
    the keynote was given on mute | the strategy was left on a train | the moat is a puddle
    the rebrand cost more than the business | someone replied to all | the runway ends on Thursday
  `),

  anecdote: entries(`
    missing my flight | assembling a bookshelf | training for a marathon | baking sourdough
    waiting for the elevator | losing my luggage | walking my dog | taking a cold plunge
    parallel parking | folding a fitted sheet | getting lost in an airport | waking up at four
    negotiating with a toddler | ordering a sandwich | locking myself out | watching paint dry
    returning a blender | standing in the wrong line | burning my toast | repotting a cactus
    being chased by a goose | untangling my headphones | sitting in traffic | learning the ukulele
    changing a flat tire | camping in the rain | unclogging a gutter | losing at mini golf
  `),

  aside: entries(`
    Let that sink in. | Thoughts? | Please advise. | Agree? | No action needed.
    Next slide, please. | Details to follow. | Thanks in advance. | Exciting times!
    Happy to discuss. | Onward! | Attendance is optional but recorded. | There will be a survey.
    Lunch is not provided. | Please cascade. | I'll send an invite. | Sent from my treadmill.
    Legal made me say that. | We will not be taking questions. | This is a good thing.
    Nothing else changes. | Go team. | See the appendix. | Hope that helps!
    Let's make it a recurring meeting. | Do not reply all. | The T-shirts are already printed.
    I have a slide on this. | Hold your applause. | Food for thought. | You heard it here first.
    Does that resonate? | A memo is on its way. | Results may vary.
    I'll give you two minutes back. | Can everyone see my screen? | Please clap. | It tested well.
    My book is out in the spring. | Kindly acknowledge.
  `),
};
