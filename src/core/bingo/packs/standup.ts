import type { Term } from "../term.ts";
import { termsIn } from "./bands.ts";

const EVERYDAY = termsIn("everyday", {
  2800: "think, work, need",
  2000: "good, look, know, want",
  1500: "try, time, right, thanks = thank you = thx, okay = ok",
  1100: "maybe, really, new, sure, people, find",
  850: "actually, add, change, start, help, run, great, first, next",
  650: `probably, check, test, issue, problem, today, meeting, talk, point, ask, idea, question,
    update, nice, easy, a bit, kind of = kinda`,
  480: `fix, build, week, sorry, please, cool, stuff, guess, team, project, data, user, code,
    interesting, keep, move, call, send, create, read, write, different, big, open, hope`,
  350: `review, plan, tomorrow, yesterday, share, link, design, error, support, version, example,
    basically, a lot, I mean, not sure, quick, wait, finish, feel, agree, understand, discuss, hard,
    happy, love, miss, break, learn, page, list, set up = setup, at least, pretty`,
  240: `bug, email, release, feature, document = docs, report, morning, minute, hour, soon, later,
    definitely, exactly, anyway, awesome, simple, wrong, ready, possible, important, remember,
    suggest, decide, process, tool, server, script, option, detail, comment, join, figure out,
    looks like, let me know, of course, fail, push, continue`,
  150: `merge, deploy, ticket, PR = pull request, branch, customer, client, production = prod,
    feedback, schedule, task, progress, solution, config = configuration, database, API, weird,
    perfect, obviously, hopefully, totally, forget, wonder, assume, explain, expect, improve,
    makes sense, sounds good, by the way = btw, no problem, Monday, Friday, weekend, notes,
    presentation, research, cost, goal, welcome`,
  80: `blocker, demo, draft, deadline, budget, priority, estimate, investigate, debug, refactor,
    upgrade, migration, dashboard, slides, agenda, spec, prototype, staging, lunch, coffee,
    follow up, catch up, clean up = cleanup, wrap up, workaround, apparently, unfortunately,
    honestly, literally, confused, stuck, busy, excited, FYI, oops, good point, almost`,
  30: `sprint, backlog, stand-up, retro = retrospective, spreadsheet, calendar, vacation, interview,
    ASAP, heads up, in theory, to be fair, my bad, edge case, rollback = roll back, hotfix, flaky,
    out of office = OOO, work from home = WFH, long story short, fingers crossed, on mute,
    running late, rabbit hole, LGTM, ETA, no worries`,
});

const BUZZWORDS = termsIn("buzzword", {
  60: "sync, ping, workflow, AI, strategy, impact, pipeline, framework",
  30: `align, roadmap, onboarding, stakeholder, optimize, iterate, insight, reach out, high-level,
    use case, next steps, kick off = kickoff, milestone, innovative, touch base, agile`,
  12: `leverage, bandwidth, scalable, robust, ecosystem, deliverable, action item, deep dive,
    going forward, best practice, visibility, ownership, proactive, streamline, takeaway, KPI, MVP,
    OKR, brainstorm, escalate, loop in, circle back, pain point, tech debt = technical debt,
    end-to-end, game changer, at the end of the day, on the same page, big picture, ramp up`,
  4: `synergy, paradigm shift, low-hanging fruit, move the needle, north star, quick win, value add,
    actionable, holistic, seamless, empower, pivot, disruptive, cadence, granular, buy-in, ROI,
    take offline = take this offline = take that offline = take it offline, drill down,
    double down, on my radar,
    on my plate, ballpark, win-win, cutting edge, data-driven, cross-functional, source of truth,
    scope creep, hard stop, outside the box, reinvent the wheel, table stakes, level set`,
  1: `boil the ocean, thought leader, core competency, mission-critical, best of breed, ideate,
    wheelhouse, swim lane, blue sky, secret sauce, silver bullet, ducks in a row, growth mindset,
    put a pin in it, herding cats, future-proof, operationalize, customer-centric,
    hit the ground running, elephant in the room`,
});

/** Everyday talk brings lines within reach; buzzwords are the joke. */
export const STANDUP: readonly Term[] = [...EVERYDAY, ...BUZZWORDS];
