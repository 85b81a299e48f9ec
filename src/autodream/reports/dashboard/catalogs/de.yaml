tabs: {overview: Überblick, entries: Einträge, graph: Bezüge, dreams: Träume}
noscript: Diese Seite braucht JavaScript. Sie lädt nichts aus dem Netz.
theme: Zwischen hell und dunkel wechseln
footer: Stand {when}. Jeder Traum aktualisiert diese Seite.
more: Mehr anzeigen ({n})
all: Alle {n} anzeigen
close: Schließen

emptyTitle: Noch keine Erinnerungen
emptyText: Ein Traum liest die Tagesprotokolle deines Agenten und behält das Wichtige. Nach dem ersten zeigt diese Seite, was er weiß und woher.
emptyRun: Jetzt träumen
emptyInstall: Jede Nacht träumen

headline: {one: "Dein Agent hat {n} Erinnerung", other: "Dein Agent hat {n} Erinnerungen"}
lastDream: "Letzter Traum: {when}"
noDreams: Noch keine Träume aufgezeichnet.
noChange: Kein Eintrag geändert
signalFits: "{file} wird vollständig geladen"
signalTight: "{file} liegt über dem Budget"
signalDropped: {one: "{n} Eintrag fehlt beim Laden", other: "{n} Einträge fehlen beim Laden"}
signalStale: {one: "{n} liegengebliebene Aufgabe", other: "{n} liegengebliebene Aufgaben"}
signalFading: {one: "{n} Eintrag verblasst binnen {days} Tagen", other: "{n} Einträge verblassen binnen {days} Tagen"}

load: Was der Agent lädt
loadSize: "der Ladegrenze · {file} hat {chars} von {cap} Zeichen"
loadBudget: "Budget: {n} Zeichen"
loadCut: "Vom Host verworfene Zeichen: {n}"
loadOver: "Der Host behält Anfang und Ende der Datei und verwirft die Mitte. So entsteht Platz:"
loadTight: "Die Datei wird noch geladen, liegt aber über dem Budget. So entsteht Platz:"
preamble: Dateianfang

health: Zustand
metricHints:
  freshness: in 30 Tagen erwähnt
  coverage: in 14 Tagen geänderte Abschnitte
  coherence: Einträge mit Bezug
  efficiency: Kürze der Datei
  reachability: wie gut alles verbunden ist
noTrend: Der Verlauf erscheint ab dem zweiten Tag.
growth: Wachstum
growthRecent: Einträge in den letzten {days} Tagen
importance: Wichtigkeit
importanceHint: Einträge nach Wichtigkeit. Sie steigt mit jeder Erwähnung und sinkt mit der Zeit.
fading: Als Nächstes vergessen
fadingHint: Wird ohne neue Erwähnung archiviert.
noFading: Nichts steht vor dem Vergessen.
stale: Liegengebliebene Aufgaben
staleHint: Noch offen und lange nicht erwähnt.
noStale: Keine Aufgabe ist liegengeblieben.
insights: Beobachtungen
noInsights: Noch keine Beobachtungen.
suggestions: Vorschläge

search: Gedächtnis durchsuchen
show: Anzeigen
place: Abschnitt oder Datei
sort: Reihenfolge
everywhere: Alle Abschnitte
count: {one: "{n} Eintrag", other: "{n} Einträge"}
noMatch: Kein Eintrag passt.
filters: {live: Im Gedächtnis, protected: Geschützt, tasks: Offene Aufgaben, stale: Liegengeblieben, fading: Verblassend, dropped: Abgeschnitten, archived: Archiv}
orders: {recent: Neueste zuerst, importance: Wichtigste zuerst, fading: Bald verblassende zuerst, file: Wie in den Dateien}
kinds: {vital: Unverzichtbar, rule: Regel, standing: Beständig, decision: Entscheidung, lesson: Lehre, fact: Fakt, task: Aufgabe, plan: Plan, workaround: Behelf, debugging: Fehlersuche, episode: Episode}
marks: {PERMANENT: Dauerhaft, PIN: Angeheftet, HIGH: Hohe Priorität}
changes: {added: Hinzugefügt, revised: Überarbeitet, merged: Zusammengeführt, archived: Archiviert, moved: Verschoben}
reasons: {superseded: Ersetzt, merged: Zusammengeführt, retired: Ausgemustert, faded: Verblasst, expired: Abgelaufen, done: Erledigt}
mentions: Erwähnungen
created: Gemerkt am
seen: Zuletzt erwähnt
fades: Verblasst am
sources: Quellzeilen
noSources: Von Hand geschrieben oder importiert, daher ohne Beleg im Protokoll.
noQuote: Diese Zeile kann nicht angezeigt werden.
history: Verlauf
related: Verwandte Einträge
inGraph: Im Graphen zeigen

noRelations: "Noch sind keine Einträge verknüpft. Ein voller Traum verknüpft sie:"
graphCount: "Mit Bezug: {n} von {total}"
graphPart: "Gezeichnet: {n}"
graphHint: Zeige auf einen Eintrag, um ihn zu lesen. Wähle ihn aus, um seine Quellen zu sehen.
elsewhere: Andere Dateien
hubs: Am stärksten vernetzt

dream: Traum {n}
actions: {dream: Traum, import: Import, migrate: Migration, restore: Wiederherstellen, forget: Vergessen}
undone: Zurückgenommen
refusals: Abgelehnt
tokens: Tokens
cost: Kosten
noPrice: Preis unbekannt
abridged: "Alle Änderungen:"
