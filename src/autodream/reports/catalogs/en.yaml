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
