import type { Term } from "../term.ts";
import { termsIn } from "./bands.ts";

export const CORPORATE: readonly Term[] = termsIn("buzzword", {
  150: "solution, feedback, focus, value, opportunity, goal, market, resource, target",
  60: `strategy, impact, priority, sync, workflow, pipeline, framework, challenge, vision, metrics,
    engagement, initiative, objective, collaborate, follow up, leadership, growth, brand, scope`,
  30: `align, roadmap, onboarding, stakeholder, optimize, iterate, insight, reach out, high-level,
    use case, next steps, kick off = kickoff, milestone, innovative, touch base, agile, outcome`,
  12: `leverage, bandwidth, scalable, robust, ecosystem, deliverable, action item, deep dive,
    going forward, best practice, visibility, ownership, proactive, streamline, takeaway, KPI, OKR,
    brainstorm, escalate, loop in, circle back, pain point, end-to-end, game changer, big picture,
    at the end of the day, on the same page, ramp up, bottom line, momentum, traction, headcount`,
  4: `synergy, paradigm shift, low-hanging fruit, move the needle, north star, quick win, value add,
    actionable, holistic, seamless, empower, pivot, disruptive, cadence, granular, buy-in, ROI,
    take offline = take this offline = take that offline = take it offline, drill down,
    double down, on my radar,
    on my plate, ballpark, win-win, cutting edge, data-driven, cross-functional, hard stop,
    outside the box, reinvent the wheel, table stakes, level set, go-to-market, world-class`,
  1: `boil the ocean, thought leader, core competency, mission-critical, best of breed, ideate,
    wheelhouse, swim lane, blue sky, secret sauce, silver bullet, ducks in a row, growth mindset,
    put a pin in it, herding cats, future-proof, operationalize, customer-centric, right-size,
    hit the ground running, elephant in the room, value proposition, digital transformation,
    helicopter view, move the goalposts, skin in the game, flywheel, headwinds, tiger team`,
});
