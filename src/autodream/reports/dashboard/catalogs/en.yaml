# A phrase with {n} may have plural forms, named as in CLDR. `other` is required.
tabs: {overview: Overview, entries: Entries, graph: Relations, dreams: Dreams}
noscript: This page needs JavaScript. It loads nothing from the network.
theme: Switch between light and dark
footer: As of {when}. Every dream refreshes this page.
more: Show more ({n})
all: See all {n}
close: Close

emptyTitle: Nothing remembered yet
emptyText: A dream reads your agent's daily logs and keeps what matters. After the first one, this page shows what it knows and where that came from.
emptyRun: Dream now
emptyInstall: Dream every night

headline: {one: "Your agent remembers {n} thing", other: "Your agent remembers {n} things"}
lastDream: "Last dream: {when}"
noDreams: No dreams recorded yet.
noChange: No entry changed
signalFits: "{file} loads in full"
signalTight: "{file} is over budget"
signalDropped: {one: "{n} entry is cut off when loaded", other: "{n} entries are cut off when loaded"}
signalStale: {one: "{n} stale task", other: "{n} stale tasks"}
signalFading: {one: "{n} entry fades within {days} days", other: "{n} entries fade within {days} days"}

load: What the agent loads
loadSize: "of the load cap · {file} has {chars} of {cap} characters"
loadBudget: "Budget: {n} characters"
loadCut: "Characters the host drops: {n}"
loadOver: "The host keeps the start and end of the file, and drops the middle. To make room:"
loadTight: "The file still loads, but is over its budget. To make room:"
preamble: Top of the file

health: Health
metricHints:
  freshness: mentioned in 30 days
  coverage: sections updated in 14 days
  coherence: entries with a relation
  efficiency: how short the file is
  reachability: how well it all connects
noTrend: The trend appears after a second day.
growth: Growth
growthRecent: entries in the last {days} days
importance: Importance
importanceHint: Entries by importance. It rises with each mention and falls with time.
fading: Forgotten next
fadingHint: Archived unless mentioned again.
noFading: Nothing is due to be forgotten.
stale: Stale tasks
staleHint: Still open, and last mentioned long ago.
noStale: No open task has gone quiet.
insights: Insights
noInsights: No insights yet.
suggestions: Suggestions

search: Search memory
show: Show
place: Section or file
sort: Order
everywhere: All sections
count: {one: "{n} entry", other: "{n} entries"}
noMatch: No entry matches.
filters: {live: In memory, protected: Protected, tasks: Open tasks, stale: Stale tasks, fading: Fading, dropped: Cut off, archived: Archive}
orders: {recent: Latest first, importance: Most important first, fading: Soonest to fade, file: As in the files}
kinds: {vital: Vital, rule: Rule, standing: Standing, decision: Decision, lesson: Lesson, fact: Fact, task: Task, plan: Plan, workaround: Workaround, debugging: Debugging, episode: Episode}
marks: {PERMANENT: Permanent, PIN: Pinned, HIGH: High priority}
changes: {added: Added, revised: Revised, merged: Merged, archived: Archived, moved: Moved}
reasons: {superseded: Superseded, merged: Merged, retired: Retired, faded: Faded, expired: Expired, done: Done}
mentions: Mentions
created: Remembered
seen: Last mentioned
fades: Fades on
sources: Source lines
noSources: Written by hand or imported, so it cites no log.
noQuote: This line cannot be shown.
history: History
related: Related
inGraph: Show in the graph

noRelations: "No entries are related yet. A full dream links them:"
graphCount: "With a relation: {n} of {total}"
graphPart: "Drawn: {n}"
graphHint: Point at an entry to read it. Select it to see its sources.
elsewhere: Other files
hubs: Most connected

dream: Dream {n}
actions: {dream: Dream, import: Import, migrate: Migration, restore: Restore, forget: Forget}
undone: Undone
refusals: Refused
tokens: Tokens
cost: Cost
noPrice: No price
abridged: "The whole diff:"
