# A phrase with plural forms is chosen by {count}; `plurals` holds the CLDR rule for each form but `other`.
# The rules and number signs stand here because loading a locale's data would slow a quiet night.
language: en
plurals: {one: "n = 1"}
thousands: ","
decimal: "."
separator: ", "
weekdays: [on Mondays, on Tuesdays, on Wednesdays, on Thursdays, on Fridays, on Saturdays, on Sundays]
# Lower-case parts of the headings under which people keep these.
heading_stems: {decision: [decision], lesson: [lesson, learning]}
files:
  memory_title: Long-Term Memory
  last_updated: Last updated
  memory_sections:
    - 🧠 Core Identity
    - 👤 User
    - 🏗️ Projects
    - 💰 Business
    - 👥 People & Team
    - 🎯 Strategy
    - 📌 Key Decisions
    - 💡 Lessons Learned
    - 🔧 Environment
    - 🌊 Open Threads
  procedures_title: Procedures
  procedures_sections:
    - 🎨 Communication Preferences
    - 🔧 Tool Workflows
    - 📝 Format Preferences
    - ⚡ Shortcuts & Patterns
  episode_sections: [Timeline, Key Decisions, Lessons]
  archive_title: Archive
  notes: Notes
  pointer: "More is remembered in {places}. Search there before saying you do not know."
titles:
  dream: "🌙 Dream #{number}"
  full: "🌙 Dream #{number}: a full review"
  quiet: "🌙 A quiet night: nothing new to remember."
  early: No dream is due yet.
  welcome: 🌙 Welcome to autodream
  partial: ⏸ Stopped early, with work left to do.
  failed: ❌ The dream failed.
headings:
  added: Learned
  revised: Updated
  merged: Merged
  moved: Moved
  archived: Archived
  before_after: Before → after
  insights: Insights
  stale: Still open, not mentioned lately
  undecided: "Your call: do it or drop it?"
  health: Health in detail
  suggestions: Suggestions
  themes: Themes
  gaps: Open questions
  warnings: Warnings
entry:
  open: "To do: {text}"
  done: "Done: {text}"
  was: "Was: {text}"
  more: "… and {count} more"
  raised: {one: "{text} (raised {count} time)", other: "{text} (raised {count} times)"}
reasons:
  superseded: replaced
  merged: merged into another
  retired: no longer holds
  faded: long unmentioned
  expired: expired
  done: finished
  forgotten: at your request
counts:
  added: "{count} added"
  revised: "{count} updated"
  merged: "{count} merged"
  archived: "{count} archived"
  moved: "{count} moved"
totals:
  entries: "Entries: {total}"
  growth: "Entries: {before} → {after}"
  logs: "Logs read: {read}"
  health: "Health: {score}/100 ({rating})"
  streak: {one: "Streak: {count} day", other: "Streak: {count} days in a row"}
time:
  today: today
  days_ago: {one: "{count} day ago", other: "{count} days ago"}
milestones:
  dream_1: Your first dream!
  dream_7: Seven dreams so far!
  dream_30: Thirty dreams so far!
  entries: "Your memory has reached {mark} entries."
week:
  title: {one: "This week: {count} dream", other: "This week: {count} dreams"}
  biggest: "Biggest memories:"
quiet:
  memory: "From your memory, noted {age}:"
  task: "Still open, last mentioned {age}:"
first:
  logs: {one: "Found {count} log ({first} to {last}).", other: "Found {count} logs, from {first} to {last}."}
  dormant:
    one: "{count} entry has not come up for over 30 days."
    other: "{count} entries have not come up for over 30 days."
  no_logs: "There are no daily logs in {folder} yet. Once your agent writes some, each dream will keep what matters from them."
  created: "Set up for you:"
  would_create: "A real run would set up:"
  schedule: "Dreams run on this schedule: {schedule}"
  install: "To dream nightly: `autodream install`"
census:
  entries: "Entries: {change}"
  decisions: "Decisions: {change}"
  lessons: "Lessons: {change}"
  procedures: "Procedures: {change}"
  tasks: "Open tasks: {change}"
run:
  unchanged: Nothing needed adding or changing.
  dry: "Dry run: nothing was written."
  cause: "Cause: {cause}"
  pending: {one: "{count} log is still unread.", other: "{count} logs are still unread."}
  resume: Run it again to resume from here.
  retry: The next run will try again.
  intact: Your memory is intact.
  saved: What was finished before the failure is saved.
  model: "Model: {model}"
  offline: "Model: offline (rules only, no cost)"
  tokens: "Tokens: {input} in, {output} out"
  price: "${dollars}"
  no_price: price unknown
  undo: "To undo: `autodream undo`"
  invitation: Anything wrong or missing? Tell your agent.
undo:
  dream: "undid dream #{number}"
  command: "undid `{command}`"
budget:
  chars: "{file} is over budget: {size} of {limit} characters."
  lines: "{file} is over budget: {size} of {limit} lines."
  loaded: Your agent still loads all of it, for now.
  dropped:
    one: "OpenClaw drops {count} character from its middle, so your agent never sees it."
    other: "OpenClaw drops {count} characters from its middle, so your agent never sees them."
  sections: "Affected: {sections}"
  mend: "To fix it, losing nothing: `autodream run --mode full`"
  protected: Protected text alone is too large, and no dream may move it. Unpin or shorten some, or raise maxChars or maxLines.
notices:
  removals:
    one: "{count} archived entry is listed in {file}."
    other: "{count} archived entries are listed in {file}."
  topics:
    one: "{count} entry went to {folder} to keep {file} small. Search still finds it."
    other: "{count} entries went to {folder} to keep {file} small. Search still finds them."
  refused:
    one: "Safety rules refused {count} edit ({rules})."
    other: "Safety rules refused {count} edits ({rules})."
  omitted:
    one: "Left out {count} character of log text; see `autodream omitted`."
    other: "Left out {count} characters of log text; see `autodream omitted`."
  too_old:
    one: "{count} log is older than lookbackDays and was not read."
    other: "{count} logs are older than lookbackDays and were not read."
  rescan: "Earlier logs were read without a model. To have this one reread them: `autodream run --rescan`"
deep:
  promotion: "Candidates: {staged} staged, {promoted} promoted"
  closest: "None is ready yet. Closest: {text}"
  skill: "A skill draft to review (not installed): {file}"
  predictions: {one: "{count} prediction is in {file}.", other: "{count} predictions are in {file}."}
gates:
  score: "Score: {value}, needs {needed}"
  mentions: "Mentions: {value}, needs {needed}"
  topics: "Distinct topics: {value}, needs {needed}"
  limit: "Over the limit for one dream: {value}, at most {needed}"
insights:
  pattern:
    one: "“{text}” came up on {count} day."
    other: "“{text}” came up on {count} different days."
  timing: "{share}% of what was learned from your logs was written {weekday}."
  gap:
    one: "Nothing under “{section}” has come up for {count} day."
    other: "Nothing under “{section}” has come up for {count} days."
  rising: "Memory health has risen from {before} to {after} over recent dreams."
  falling: "Memory health has fallen from {before} to {after} over recent dreams."
  hub:
    one: "“{text}” connects to {count} other entry."
    other: "“{text}” connects to {count} other entries."
  largest:
    one: "Your largest section is “{section}”, with {count} entry."
    other: "Your largest section is “{section}”, with {count} entries."
metrics:
  freshness: Freshness
  coverage: Coverage
  coherence: Coherence
  efficiency: Efficiency
  reachability: Reachability
ratings: {excellent: Excellent, good: Good, fair: Fair, poor: Poor, critical: Critical}
suggestions:
  falling: Health has fallen three dreams running. Look over your memory for what is out of date.
  freshness: Most entries have not come up in 30 days. Check that they still hold.
  coverage: Most sections have not changed in two weeks. Tell your agent what is new there.
  coherence: Few entries are linked. A full dream with a model links related ones.
  efficiency: The main memory file is long. Lower maxLines, and a full dream moves detail to topic files.
  reachability: Entries form separate islands. Tell your agent how your projects and people connect.
  episodes: No project has an episode yet. A full dream with a model can gather its story.
  procedures: No procedures yet. Tell your agent how you like things done.
