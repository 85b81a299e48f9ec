"""What OpenClaw writes into logs. The markers and boilerplate are exact; the content is made up."""

LIGHT_START, LIGHT_END = "<!-- openclaw:dreaming:light:start -->\n", "<!-- openclaw:dreaming:light:end -->\n"


def candidate(number=1):
    return (
        f"- Candidate: User: shelve batch {number} of the mugs\n  - confidence: 0.58\n"
        f"  - evidence: memory/.dreams/session-corpus/2026-03-01.txt:{number}-{number}\n"
        "  - recalls: 0\n  - status: staged\n"
    )


def light_sleep(candidates=1):
    return f"## Light Sleep\n{LIGHT_START}{''.join(map(candidate, range(candidates)))}{LIGHT_END}"


REM_SLEEP = """## REM Sleep
<!-- openclaw:dreaming:rem:start -->
### Reflections
- Theme: `mugs` kept surfacing across 12 memories.
  - confidence: 0.91
  - evidence: memory/2026-03-01.md:3-6, memory/2026-03-02.md:8-9
  - note: reflection

### Possible Lasting Truths
- Mugs sell best [confidence=0.71 evidence=memory/2026-03-01.md:14-17]
- No strong candidate truths surfaced.
<!-- openclaw:dreaming:rem:end -->
"""

SESSION = """# Session: 2026-03-09 09:15:02 UTC

- **Session Key**: agent:main:telegram:direct:1000001
- **Session ID**: 00000000-0000-4000-8000-000000000001
- **Source**: telegram

## Conversation Summary

"""

ENVELOPES = """user: Conversation info (untrusted metadata):
```json
{
  "message_id": "501",
  "sender": "Mira",
  "timestamp": "Mon 2026-03-09 11:14 GMT+2"
}
```

Sender (untrusted metadata):
```json
{
  "label": "Mira (1000001)",
  "name": "Mira"
}
```

"""

HEARTBEAT = """user: Read HEARTBEAT.md if it exists (workspace context). Follow it strictly.
When reading HEARTBEAT.md, use workspace file /srv/agent/HEARTBEAT.md (exact case).
Current time: Monday, March 9th, 2026 - 9:00 AM (Europe/Lisbon) / 2026-03-09 09:00 UTC
assistant: HEARTBEAT_OK
"""

UNTRUSTED, END_UNTRUSTED = (
    '<<<EXTERNAL_UNTRUSTED_CONTENT id="ab12">>>',
    '<<<END_EXTERNAL_UNTRUSTED_CONTENT id="ab12">>>',
)
INTERNAL, END_INTERNAL = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>", "<<<END_OPENCLAW_INTERNAL_CONTEXT>>>"
