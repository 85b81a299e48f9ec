language: de
plurals: {one: "n = 1"}
thousands: "."
decimal: ","
separator: ", "
weekdays: [montags, dienstags, mittwochs, donnerstags, freitags, samstags, sonntags]
heading_stems: {decision: [entscheidung, beschl], lesson: [lehren, lektion, gelernt, erkenntnis]}
files:
  memory_title: Langzeitgedächtnis
  last_updated: Zuletzt aktualisiert
  memory_sections:
    - 🧠 Identität
    - 👤 Nutzer
    - 🏗️ Projekte
    - 💰 Geschäft
    - 👥 Menschen & Team
    - 🎯 Strategie
    - 📌 Wichtige Entscheidungen
    - 💡 Erkenntnisse
    - 🔧 Umgebung
    - 🌊 Offene Punkte
  procedures_title: Abläufe
  procedures_sections:
    - 🎨 Vorlieben in der Kommunikation
    - 🔧 Arbeit mit Werkzeugen
    - 📝 Vorlieben beim Format
    - ⚡ Abkürzungen & Muster
  episode_sections: [Verlauf, Wichtige Entscheidungen, Erkenntnisse]
  archive_title: Archiv
  notes: Notizen
  pointer: "Mehr steht in {places}. Suche dort, bevor du sagst, dass du etwas nicht weißt."
titles:
  dream: "🌙 Traum Nr. {number}"
  full: "🌙 Traum Nr. {number}: vollständige Durchsicht"
  quiet: "🌙 Eine ruhige Nacht: nichts Neues zu merken."
  early: Noch ist kein Traum fällig.
  welcome: 🌙 Willkommen bei autodream
  partial: ⏸ Vorzeitig beendet, es bleibt noch Arbeit.
  failed: ❌ Der Traum ist fehlgeschlagen.
headings:
  added: Gelernt
  revised: Aktualisiert
  merged: Zusammengeführt
  moved: Verschoben
  archived: Archiviert
  before_after: Vorher → nachher
  insights: Beobachtungen
  stale: Noch offen, länger nicht erwähnt
  undecided: "Deine Entscheidung: erledigen oder streichen?"
  health: Zustand im Detail
  suggestions: Vorschläge
  themes: Themen
  gaps: Offene Fragen
  warnings: Warnungen
entry:
  open: "Zu tun: {text}"
  done: "Erledigt: {text}"
  was: "Vorher: {text}"
  more: "… und noch {count}"
  raised: "{text} ({count}-mal angesprochen)"
reasons:
  superseded: ersetzt
  merged: in einem anderen Eintrag aufgegangen
  retired: gilt nicht mehr
  faded: lange nicht erwähnt
  expired: abgelaufen
  done: erledigt
  forgotten: auf deinen Wunsch
counts:
  added: "{count} neu"
  revised: "{count} aktualisiert"
  merged: "{count} zusammengeführt"
  archived: "{count} archiviert"
  moved: "{count} verschoben"
totals:
  entries: "Einträge: {total}"
  growth: "Einträge: {before} → {after}"
  logs: "Gelesene Protokolle: {read}"
  health: "Zustand: {score}/100 ({rating})"
  streak: {one: "Serie: {count} Tag", other: "Serie: {count} Tage in Folge"}
time:
  today: heute
  days_ago: {one: "vor {count} Tag", other: "vor {count} Tagen"}
milestones:
  dream_1: Dein erster Traum!
  dream_7: Schon sieben Träume!
  dream_30: Schon dreißig Träume!
  entries: "Dein Gedächtnis hat {mark} Einträge erreicht."
week:
  title: {one: "Diese Woche: {count} Traum", other: "Diese Woche: {count} Träume"}
  biggest: "Das Wichtigste:"
quiet:
  memory: "Aus dem Gedächtnis, {age} notiert:"
  task: "Noch offen, zuletzt {age} erwähnt:"
first:
  logs:
    one: "{count} Protokoll gefunden ({first} bis {last})."
    other: "{count} Protokolle gefunden, vom {first} bis zum {last}."
  dormant:
    one: "{count} Eintrag kam seit über 30 Tagen nicht vor."
    other: "{count} Einträge kamen seit über 30 Tagen nicht vor."
  no_logs: "In {folder} gibt es noch keine Tagesprotokolle. Sobald dein Agent welche schreibt, behält jeder Traum das Wichtige daraus."
  created: "Für dich angelegt:"
  would_create: "Ein echter Lauf würde anlegen:"
  schedule: "Zeitplan der Träume: {schedule}"
  install: "Jede Nacht träumen: `autodream install`"
census:
  entries: "Einträge: {change}"
  decisions: "Entscheidungen: {change}"
  lessons: "Erkenntnisse: {change}"
  procedures: "Abläufe: {change}"
  tasks: "Offene Aufgaben: {change}"
run:
  unchanged: Es gab nichts zu ergänzen oder zu ändern.
  dry: "Probelauf: Es wurde nichts geschrieben."
  cause: "Ursache: {cause}"
  pending: {one: "{count} Protokoll ist noch ungelesen.", other: "{count} Protokolle sind noch ungelesen."}
  resume: Ein neuer Lauf macht an dieser Stelle weiter.
  retry: Der nächste Lauf versucht es erneut.
  intact: Dein Gedächtnis ist unversehrt.
  saved: Was vor dem Fehler fertig war, ist gespeichert.
  model: "Modell: {model}"
  offline: "Modell: offline (nur Regeln, kostenlos)"
  tokens: "Tokens: {input} Eingabe, {output} Ausgabe"
  price: "{dollars} $"
  no_price: Preis unbekannt
  undo: "Rückgängig machen: `autodream undo`"
  invitation: Stimmt etwas nicht oder fehlt etwas? Sag es deinem Agenten.
undo:
  dream: "Traum Nr. {number} rückgängig gemacht"
  command: "`{command}` rückgängig gemacht"
budget:
  chars: "{file} ist zu groß: {size} von {limit} Zeichen."
  lines: "{file} ist zu groß: {size} von {limit} Zeilen."
  loaded: Noch lädt dein Agent die ganze Datei.
  dropped: "OpenClaw lässt {count} Zeichen aus der Mitte weg; diesen Teil sieht dein Agent nie."
  sections: "Betroffen: {sections}"
  mend: "Ohne Verlust beheben: `autodream run --mode full`"
  protected: Schon der geschützte Text allein ist zu groß, und kein Traum darf ihn verschieben. Entferne Pins, kürze ihn oder erhöhe maxChars oder maxLines.
notices:
  removals:
    one: "{count} archivierter Eintrag steht in {file}."
    other: "{count} archivierte Einträge stehen in {file}."
  topics:
    one: "{count} Eintrag kam nach {folder}, damit {file} klein bleibt. Die Suche findet ihn weiterhin."
    other: "{count} Einträge kamen nach {folder}, damit {file} klein bleibt. Die Suche findet sie weiterhin."
  refused:
    one: "Die Sicherheitsregeln haben {count} Änderung abgelehnt ({rules})."
    other: "Die Sicherheitsregeln haben {count} Änderungen abgelehnt ({rules})."
  omitted: "{count} Zeichen Protokolltext ausgelassen; siehe `autodream omitted`."
  too_old:
    one: "{count} Protokoll ist älter als lookbackDays und wurde nicht gelesen."
    other: "{count} Protokolle sind älter als lookbackDays und wurden nicht gelesen."
  rescan: "Frühere Protokolle wurden ohne Modell gelesen. Mit diesem neu lesen: `autodream run --rescan`"
deep:
  promotion: "Kandidaten: {staged} vorgemerkt, {promoted} übernommen"
  closest: "Noch ist keiner so weit. Am nächsten dran: {text}"
  skill: "Ein Skill-Entwurf zum Prüfen (nicht installiert): {file}"
  predictions: {one: "{count} Vorhersage steht in {file}.", other: "{count} Vorhersagen stehen in {file}."}
gates:
  score: "Bewertung: {value}, nötig: {needed}"
  mentions: "Erwähnungen: {value}, nötig: {needed}"
  topics: "Verschiedene Themen: {value}, nötig: {needed}"
  limit: "Über der Grenze für einen Traum: {value}, höchstens {needed}"
insights:
  pattern:
    one: "„{text}“ kam an {count} Tag vor."
    other: "„{text}“ kam an {count} verschiedenen Tagen vor."
  timing: "{share} % dessen, was aus den Protokollen stammt, wurden {weekday} geschrieben."
  gap:
    one: "Aus „{section}“ kam seit {count} Tag nichts mehr vor."
    other: "Aus „{section}“ kam seit {count} Tagen nichts mehr vor."
  rising: "Der Zustand ist in den letzten Träumen von {before} auf {after} gestiegen."
  falling: "Der Zustand ist in den letzten Träumen von {before} auf {after} gesunken."
  hub:
    one: "„{text}“ hängt mit {count} weiteren Eintrag zusammen."
    other: "„{text}“ hängt mit {count} weiteren Einträgen zusammen."
  largest:
    one: "Dein größter Abschnitt ist „{section}“ mit {count} Eintrag."
    other: "Dein größter Abschnitt ist „{section}“ mit {count} Einträgen."
metrics:
  freshness: Aktualität
  coverage: Abdeckung
  coherence: Zusammenhang
  efficiency: Kompaktheit
  reachability: Erreichbarkeit
ratings: {excellent: sehr gut, good: gut, fair: mittel, poor: schwach, critical: kritisch}
suggestions:
  falling: Der Zustand sinkt seit drei Träumen. Sieh nach, was im Gedächtnis veraltet ist.
  freshness: Die meisten Einträge kamen 30 Tage lang nicht vor. Prüfe, ob sie noch stimmen.
  coverage: Die meisten Abschnitte sind seit zwei Wochen unverändert. Erzähl deinem Agenten, was es Neues gibt.
  coherence: Nur wenige Einträge sind verknüpft. Eine vollständige Durchsicht mit Modell verknüpft verwandte.
  efficiency: Die Hauptdatei ist lang. Senke maxLines, dann verschiebt eine vollständige Durchsicht Details in Themendateien.
  reachability: Die Einträge bilden getrennte Inseln. Erzähl deinem Agenten, wie Projekte und Menschen zusammenhängen.
  episodes: Noch hat kein Projekt eine Episode. Eine vollständige Durchsicht mit Modell kann seine Geschichte sammeln.
  procedures: Noch keine Abläufe. Sag deinem Agenten, wie du Dinge gern erledigt hast.
