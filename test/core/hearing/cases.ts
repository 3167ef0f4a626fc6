/**
 * Model-labelled cases, by kind. Each line is `+` (heard) or `-` (not heard), a term, `=>` and a
 * message's text as Slack sends it. `⏎` is a line end and `¬` a backtick.
 */
export const CASES: Readonly<Record<string, string>> = {
  "whole words": `
    + pivot => PIVOT, now!
    + pivot => (pivot)
    + pivot => we "pivot" again
    + agile => #agile for life
    + scale => cost/scale trade
    + sync => time to re-sync
    + SYNERGY => pure synergy
    + DEEP DIVE => a deep dive
    + Synergy! => some synergy here
    - sync => asynchronous calls
    - lean => a clean slate
    - ping => shipping today
    - AI => he said so again
    - ROI => a heroic effort
    - pipeline => see data_pipeline_v2
  `,
  "links and addresses": `
    + backlog => groomed <https://t.test/b|our backlog> today
    + big picture => the big <https://t.test/b|picture>
    + Node.js => on <http://Node.js|Node.js> now
    + monday.com => we use <http://monday.com|monday.com>
    + sales => write to <mailto:a@t.test|sales>
    + backlog => https://t.test/x backlog next
    + React => <https://t.test|Node.js/React>
    + synergy => 1 &lt; 2 and synergy &gt; all
    + synergy => 1 < 2 and synergy > all
    - backlog => <https://t.test/backlog>
    - backlog => <https://t.test/backlog|the list>
    - backlog => <https://t.test/backlog|https://t.test/backlog>
    - backlog => <https://t.example/backlog|t.example/backlog>
    - backlog => <https://t.example/backlog/long|t.example/backlog/…>
    - backlog => <http://backlog.corp.example|backlog.corp.example>
    - backlog => <http://www.backlog.com|www.backlog.com>
    - backlog => at https://t.test/a?view=backlog&amp;x=1
    - backlog => at www.t.example/backlog
    - backlog => at github.com/acme/backlog
    - growth => <mailto:growth@t.test|growth@t.test>
    - growth => mail growth@t.test please
    - growth => mail ann@growth.example please
    - https => <https://t.test>
  `,
  "mentions, dates and entities": `
    + align => <@U1> can we align?
    + Q&A => a Q&amp;A later
    + align => &gt; we must align
    - growth => <@U1|growth> knows
    - growth => <!subteam^S1|@growth> look
    - growth => ask @growth
    - channel => <!channel> hello
    - everyone => <!everyone|everyone>
    - today => <!date^1700000000^{date_pretty}|today>
    - amp => salt &amp; pepper
    - gt => &gt; quoted
    - touch base => touch <@U1> base
  `,
  emoji: `
    + fire => :fire: a fire drill
    + 10:30 => at 10:30: sharp
    + 10:30:45 => logged at 10:30:45 today
    + blocker => note: blocker: the build
    + blocker => status:blocker
    + win => big win:tada:
    + win => 🎉win🎉
    + ship it :rocket: => ok ship it
    - fire => :fire::fire:
    - fire => on:fire:today
    - skin => :wave::skin-tone-3:
    - chart => :chart_with_upwards_trend:
    - +1 => :+1:
    - 100 => :100:
    - 了解 => :了解:
  `,
  code: `
    + deploy => ¬a¬ deploy ¬b¬
    + deploy => a stray ¬ then deploy
    + deploy => ¬¬¬x¬¬¬ then deploy
    + deploy => ¬¬¬ never closed, deploy
    - deploy => run ¬npm run deploy¬
    - deploy => ¬¬¬a ¬b¬⏎deploy¬¬¬
    - deploy => ¬<https://t.test|deploy>¬
    - deploy => <https://t.test|¬deploy¬>
    - quick win => quick ¬x¬ win
  `,
  "styling and gaps": `
    + quick win => a *quick* _win_
    + quick win => a ~quick win~
    + quick win => a *_quick_* win
    + quick win => a "quick" win
    + quick win => quick    win
    + quick win => quick\u00a0win
    + quick win => quick\u2011win
    + quick win => quick–win
    + synergy => syn*ergy*
    + work hard play hard => work hard, play hard
    + quick win => 1. quick win⏎2. lunch
    - quick win => be quick⏎win later
    - quick win => • quick⏎• win
    - quick win => quick • win
    - quick win => be quick - win later
    - quick win => be quick—win later
    - move the needle => if you move, the needle slips
    - no blockers => no, blockers remain
  `,
  "sentence ends": `
    + build vs buy => build vs. buy again
    + US market => the U.S. market
    + U.S. => in the US now
    + KPI => one K.P.I. only
    + web 2.0 => so web 2.0.
    + e.g. => fruit, e.g. figs
    + Yahoo! Mail => on Yahoo! Mail
    + Yahoo! Mail => on yahoo mail
    + synergy => wait...synergy
    + synergy => Done.Synergy next
    - touch base => Stay in touch. Base case next
    - touch base => in touch! Base next
    - touch base => in touch? Base next
    - touch base => in touch… base next
    - touch base => in touch.Base next
    - touch base => *in touch.* Base next
    - move the needle => make a move; the needle broke
    - web 2 => web 2.5 is out
  `,
  apostrophes: `
    + stakeholder => the stakeholder’s view
    + stakeholder => the stakeholders' view
    + bird's-eye view => a birds eye view
    + let's sync => lets sync
    + dont panic => don’t panic
    + sync => we sync'd
    + pivot => a so-called 'pivot'
    + innovation => vive l’innovation
    - well => we'll see
    - we'll => all is well
    - shell => she'll come
    - can => I can't
    - won => it won't
  `,
  "regular inflections": `
    + synergies => one synergy
    + leveraged => leveraging it
    + circling back => I will circle back
    + move the needle => moved the needles
    + ship => we shipped
    + shipping => ship it
    + plan => planning day
    + commit => committed
    + cancel => cancelled twice
    + canceled => cancelling
    + focus => focussed
    + focus => focuses
    + process => two processes
    + status => all statuses
    + bias => biases
    + sandbox => sandboxes
    + hero => heroes
    + unify => unified
    + try => tries
    + tie => tied
    + agree => agreed
    + queue => queuing
    + use case => use cases
    + sync => synced
    + add value => added value
    + care => caring
    + panic => panicked
    + OKRs => one OKR
    + learnings => a learning
    + touch base => touched base
    + deep dive => a deeper dive
    + over-engineer => stop over-engineering
    + on-premise => on premises
    + meet => meeting them
  `,
  "irregular inflections": `
    + take offline => took offline
    + think outside the box => thought outside the box
    + went live => going live
    + bite the bullet => bit the bullet
    + wind down => wound down
    + build => built
    + rewrite => rewrote
    + oversee => overseen
    + analysis => two analyses
    + analyze => she analyses it
    + criteria => one criterion
    + matrix => matrices
    + child => children
    + be agile => we are agile
  `,
  "relatives and false stems": `
    - new => good news
    - news => a new day
    - even => this evening
    - evening => even so
    - car => caring people
    - caring => my car
    - hop => hoping so
    - hope => hopping about
    - plan => planed wood
    - ad => added it
    - us => we used it
    - unit => united front
    - past => pasted it
    - suite => well suited
    - local => the locale
    - moral => team morale
    - fee => feed it
    - see => a seed
    - the => a thing
    - bite => a bit late
    - block => a blocker
    - align => alignment
    - impact => impactful
    - strategy => strategic
    - organ => organize
    - meeting => nice to meet you
    - marketing => the market
    - market => ask marketing
    - income => incoming
    - good => the goods
    - hi => his idea
    - discus => discussed
  `,
  "British and American": `
    + optimise => optimizing
    + monetization => monetisation
    + behavior => behaviours
    + colour => colored
    + center of excellence => centres of excellence
    + catalog => catalogued
    + license => a licence
    + program => programmes
    + modeling => modelling
    - four => for now
    - prize => prise it open
    - advice => advise me
  `,
  compounds: `
    + stand-up => at standup
    + standup => at stand-up
    + standup => at stand up
    + daily stand-up => daily standups
    + roadmap => the road map
    + road map => the roadmaps
    + onboarding => on-boarding week
    + e-mail => emailed you
    + email => an e-mail
    + backend => the back end
    + follow-up => following up
    + end-to-end => end to end
    + win-win => a win win
    + GPT-4 => ask gpt4
    + backup => a back-up
    - therapist => the rapist
    - notable => not able to
    - not able => a notable case
    - resign => re-sign the build
    - re-sign => I resign
    - insight => no end in sight
    - checkout => check out this
    - backup => site is back up
    - standup => she stood up
    - overtime => better over time
    - win-win => a win
    - so on => very soon
  `,
  acronyms: `
    + IT => the IT desk
    + IT => IT's call
    + IT => ask HR, IT, QA
    + IT budget => our IT budgets
    + it => ask IT
    + kpi => one KPI
    + KPI => one kpi
    + ASAP => asap please
    + SMART goals => SMART goal
    + SAFe => doing SAFE now
    + SHIP IT => ship it
    + PM => ask the PM
    + PR => two PRs
    + ATS => our ats is down
    - IT => It is late
    - IT => it's late
    - IT => PLEASE FIX IT NOW
    - IT => DO IT!
    - PM => at 3 PM
    - US => join us
    - WHO => who knows
    - REST => get some rest
    - IT budget => is it budget day
    - OKR => ok then
    - HR => in 2 hrs
    - HTTP => use HTTPS
    - ATS => at noon
    - ToS => go to bed
  `,
  symbols: `
    + C++ => in c++, sadly
    + C++ => on C++20
    + C++ => C/C++
    + C => C/C++
    + C# => in C#.
    + .NET => on .net 8
    + .NET => an ASP.NET app
    + R&D => R &amp; D
    + R&D => r and d
    + bells and whistles => bells &amp; whistles
    + A/B test => A/B testing
    + A/B test => an AB test
    + 24/7 => open 24/7!
    + 10x => a 10X gain
    + 10x => a 10× gain
    + 1:1 => our 1:1s
    + CI/CD => ci / cd
    + CI/CD => the CI-CD job
    + CI/CD => cicd
    + CI => the CI/CD job
    + 110% => gave 110%
    + Node.js => nodejs
    + Q4 => due Q4/2031
    + B2B => b2b sales
    + synergy => Synergy™
    - C => in C++
    - C => in C#
    - C# => in C++
    - C++ => in C#
    - C => the C-suite
    - R => ask R&amp;D
    - .NET => the net gain
    - .NET => on example.net
    - net => on .NET
    - A/B => got a B
    - 24/7 => on 24/7/2031
    - 24/7 => 247 rows
    - 10x => a 110x gain
    - 10x => 10 rows
    - 1:1 => at 11:15
    - 110% => 110 rows
  `,
  folding: `
    + cafe => the CAFÉ
    + résumé => my resume
    + café => cafe\u0301 now
    + naive => naïve
    + über => uber cool
    + Qualität => QUALITAT
    + Größe => GRÖSSE
    + Straße => STRASSE
    + synergy => ｓｙｎｅｒｇｙ
    + C++ => Ｃ＋＋
    + synergy => 𝐬𝐲𝐧𝐞𝐫𝐠𝐲
    + synergy => 🆂 syn\u200ber\u00adgy
    + workflow => workﬂow
    + iletişim => İLETİŞİM
    + yazılım => YAZILIM
    + ışık => IŞIK
    + ışık => Işık
    + στόχος => ΣΤΟΧΟΣ
    + ещё => еще раз
    + تعاون => تَعَاوُن
    + שלום => שָׁלוֹם
    + cœur => coeur
    + chiến lược => CHIẾN LƯỢC mới
    + chiến lược => chien luoc moi
    + bán => tôi được bán
    + काम => आज काम है
  `,
  "letters that differ": `
    - año => el ano
    - campana => la campaña
    - мой => мои дела
    - får => min far
    - schön => schon gut
    - sınır => sinir
    - bán => cái bàn được
    - mật => mất rồi
    - バス => パスを出す
    - かき => かぎ
    - काम => कम है
    - ข้าว => ข่าวดี
  `,
  "scripts without spaces": `
    + 协同 => 我们要加强协同效应
    + 赋能 => 用数据为业务赋能。
    + 闭环 => 形成闭环了
    + 会議 => 会議室にいます
    + アジャイル => アジャイルチームです
    + アジャイル => ｱｼﾞｬｲﾙで
    + タスク => 残りのタスクリストを見る
    + ログ => ログを見た
    + KPI => 今月のKPIは未達
    + OKR => 我们的OKR很好
    + deep dive => 明日deep diveします
    + DX推進 => 社内でDX推進する
    + ประชุม => วันนี้มีการประชุมทีม
    + ทำงาน => เขาทำงานหนัก
    + 시너지 => 시너지를 냅시다
    + 회의 => 회의에서는 조용히
    + 공유 => 공유합니다
    + KPI => KPI를 봅시다
    - ログ => ブログを書いた
    - ログ => プログラムです
    - 京都 => 東京都に住む
    - 和服 => 产品和服务
    - 协同 => 妥协。同时
    - 协同 => 妥协，同时
    - ตา => ตามมา
    - 회의 => 회의록 작성
    - 회 => 회의 시작
    - AI => 新しいMAILです
  `,
  "paths, file names and hosts": `
    - user => it is in /mnt/c/Users/x now
    - user => C:\\Users\\ann
    - backlog => see ~/notes/backlog
    - backlog => ./backlog
    - sync => src/core/sync
    - deep dive => on feature/deep-dive
    - wait => run wait-for-it.sh first
    - roadmap => Attached roadmap.pdf.
    - roadmap => _roadmap.xlsx_
    - roadmap => see Q3-Roadmap.PPTX
    - roadmap => see roadmap (1).pdf
    - sync => sync(2).xlsx
    - metrics => metrics.parquet
    - build => in $HOME/build
    - sync => %APPDATA%\\sync
    - deploy => .github/workflows/deploy
    + roadmap => the roadmap (1). Then lunch
    + sync => a sync.OK then
    - question => localhost:3000/question
    - metrics => metrics:9090
    - growth => growth.corp.internal is down
    - bingo => type /bingo to join
    + bingo => bingo/jackpot!
    + package.json => edit package.json, please
    + Node.js => _Node.js_ again
    + build => design/build/test
    + roadmap => see plan.md for the roadmap
    + standup => standup:10am
  `,
  "a word and a particle": `
    - build => a built-in feature
    - add => two add-ons
    - hand => hands-on
    + build => we built in a check
    + built-in => a built-in feature
    + sync => sync-related
  `,
};
