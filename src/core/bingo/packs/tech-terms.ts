export const TECH_EVERYDAY = {
  650: "test, issue, update, run",
  480: "fix, build, code, data, user",
  350: "review, error, version, install",
  240: "bug, release, feature, server, script, log, push, package, docs = documentation",
  150: `merge, deploy, ticket, PR = pull request, branch, commit, production = prod, database, API,
    config = configuration, repo = repository, library, query`,
  80: `debug, refactor, upgrade, migration, dashboard, staging, cache, dependency, endpoint, patch,
    backend, frontend, container, cluster, Docker, CI, restart, crash, workaround, performance`,
  30: `rebase, revert, rollback = roll back, hotfix, flaky, edge case, timeout, latency, schema,
    regression, outage, on-call, Kubernetes = k8s, LGTM, race condition, memory leak, regex`,
};

export const TECH_BUZZWORDS = {
  60: "AI, cloud, pipeline, framework, platform, stack, open source",
  30: "machine learning = ML, LLM, DevOps, legacy, real-time, agile, use case, architecture",
  12: `microservice, serverless, scalable, observability, tech debt = technical debt, MVP, monolith,
    full-stack, big data, end-to-end, feature flag, postmortem, proof of concept = POC, agentic`,
  4: `blockchain, cloud-native, event-driven, idempotent, source of truth, zero trust, shift left,
    data lake, low-code, greenfield, dogfooding, bikeshedding, yak shaving, blast radius,
    happy path, works on my machine, vibe coding, service mesh`,
  1: "web scale, digital twin, metaverse, single pane of glass, 10x engineer, five nines",
};
