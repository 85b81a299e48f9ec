language: it
plurals: {one: "n = 1"}
thousands: "."
decimal: ","
separator: ", "
weekdays: [di lunedì, di martedì, di mercoledì, di giovedì, di venerdì, di sabato, di domenica]
heading_stems: {decision: [decision], lesson: [lezioni, insegnament]}
files:
  memory_title: Memoria a lungo termine
  last_updated: Ultimo aggiornamento
  memory_sections:
    - 🧠 Identità
    - 👤 Utente
    - 🏗️ Progetti
    - 💰 Attività
    - 👥 Persone e team
    - 🎯 Strategia
    - 📌 Decisioni importanti
    - 💡 Lezioni apprese
    - 🔧 Ambiente
    - 🌊 Questioni aperte
  procedures_title: Procedure
  procedures_sections:
    - 🎨 Preferenze di comunicazione
    - 🔧 Uso degli strumenti
    - 📝 Preferenze di formato
    - ⚡ Scorciatoie e abitudini
  episode_sections: [Cronologia, Decisioni importanti, Lezioni]
  archive_title: Archivio
  notes: Note
  pointer: "Altri ricordi si trovano in {places}. Cerca lì prima di dire che non lo sai."
titles:
  dream: "🌙 Sogno n. {number}"
  full: "🌙 Sogno n. {number}: revisione completa"
  quiet: "🌙 Notte tranquilla: niente di nuovo da ricordare."
  early: Non è ancora ora di sognare.
  welcome: 🌙 Ti diamo il benvenuto in autodream
  partial: ⏸ Interrotto prima della fine, resta del lavoro.
  failed: ❌ Il sogno non è riuscito.
headings:
  added: Imparato
  revised: Aggiornato
  merged: Unito
  moved: Spostato
  archived: Archiviato
  before_after: Prima → dopo
  insights: Osservazioni
  stale: In sospeso, senza notizie recenti
  undecided: "Decidi tu: farlo o lasciar perdere?"
  health: Salute in dettaglio
  suggestions: Suggerimenti
  themes: Temi
  gaps: Domande aperte
  warnings: Avvisi
entry:
  open: "Da fare: {text}"
  done: "Fatto: {text}"
  was: "Prima: {text}"
  more: "… e {count} in più"
  raised: {one: "{text} (citato {count} volta)", other: "{text} (citato {count} volte)"}
reasons:
  superseded: sostituito
  merged: unito a un’altra voce
  retired: non più valido
  faded: non citato da tempo
  expired: scaduto
  done: concluso
  forgotten: su tua richiesta
counts:
  added: {one: "{count} aggiunta", other: "{count} aggiunte"}
  revised: {one: "{count} aggiornata", other: "{count} aggiornate"}
  merged: {one: "{count} unita", other: "{count} unite"}
  archived: {one: "{count} archiviata", other: "{count} archiviate"}
  moved: {one: "{count} spostata", other: "{count} spostate"}
totals:
  entries: "Voci: {total}"
  growth: "Voci: {before} → {after}"
  logs: "Diari letti: {read}"
  health: "Salute: {score}/100 ({rating})"
  streak: {one: "Serie: {count} giorno", other: "Serie: {count} giorni di fila"}
time:
  today: oggi
  days_ago: {one: "{count} giorno fa", other: "{count} giorni fa"}
milestones:
  dream_1: Il tuo primo sogno!
  dream_7: Già sette sogni!
  dream_30: Già trenta sogni!
  entries: "La tua memoria ha raggiunto {mark} voci."
week:
  title: {one: "Questa settimana: {count} sogno", other: "Questa settimana: {count} sogni"}
  biggest: "I ricordi più importanti:"
quiet:
  memory: "Un ricordo, annotato {age}:"
  task: "Ancora in sospeso, citato l’ultima volta {age}:"
first:
  logs:
    one: "Trovato {count} diario (dal {first} al {last})."
    other: "Trovati {count} diari, dal {first} al {last}."
  dormant:
    one: "{count} voce non viene citata da oltre 30 giorni."
    other: "{count} voci non vengono citate da oltre 30 giorni."
  no_logs: "In {folder} non ci sono ancora diari giornalieri. Quando il tuo agente li scriverà, ogni sogno ne conserverà ciò che conta."
  created: "Creato per te:"
  would_create: "Un’esecuzione vera creerebbe:"
  schedule: "Orario dei sogni: {schedule}"
  install: "Per sognare ogni notte: `autodream install`"
census:
  entries: "Voci: {change}"
  decisions: "Decisioni: {change}"
  lessons: "Lezioni: {change}"
  procedures: "Procedure: {change}"
  tasks: "Cose da fare: {change}"
run:
  unchanged: Non c’era nulla da aggiungere o cambiare.
  dry: "Simulazione: non è stato scritto nulla."
  cause: "Causa: {cause}"
  pending: {one: "Resta {count} diario da leggere.", other: "Restano {count} diari da leggere."}
  resume: Eseguilo di nuovo per riprendere da qui.
  retry: La prossima esecuzione riproverà.
  intact: La tua memoria è intatta.
  saved: Ciò che era finito prima dell’errore è salvato.
  model: "Modello: {model}"
  offline: "Modello: offline (solo regole, nessun costo)"
  tokens: "Token: {input} in ingresso, {output} in uscita"
  price: "{dollars} USD"
  no_price: prezzo sconosciuto
  undo: "Per annullare: `autodream undo`"
  invitation: Qualcosa è sbagliato o manca? Dillo al tuo agente.
undo:
  dream: "annullato il sogno n. {number}"
  command: "annullato `{command}`"
budget:
  chars: "{file} supera il limite: {size} caratteri su {limit}."
  lines: "{file} supera il limite: {size} righe su {limit}."
  loaded: Per ora il tuo agente lo carica ancora per intero.
  dropped:
    one: "OpenClaw scarta {count} carattere dal centro, che il tuo agente non vede mai."
    other: "OpenClaw scarta {count} caratteri dal centro, che il tuo agente non vede mai."
  sections: "Sezioni coinvolte: {sections}"
  mend: "Per rimediare senza perdere nulla: `autodream run --mode full`"
  protected: Il testo protetto è già troppo lungo da solo, e nessun sogno può spostarlo. Togli qualche pin, accorcialo, oppure aumenta maxChars o maxLines.
notices:
  removals:
    one: "{count} voce archiviata è elencata in {file}."
    other: "{count} voci archiviate sono elencate in {file}."
  topics:
    one: "{count} voce è passata in {folder} per alleggerire {file}. La ricerca la trova ancora."
    other: "{count} voci sono passate in {folder} per alleggerire {file}. La ricerca le trova ancora."
  refused:
    one: "Le regole di sicurezza hanno rifiutato {count} modifica ({rules})."
    other: "Le regole di sicurezza hanno rifiutato {count} modifiche ({rules})."
  omitted:
    one: "Tralasciato {count} carattere dei diari; vedi `autodream omitted`."
    other: "Tralasciati {count} caratteri dei diari; vedi `autodream omitted`."
  too_old:
    one: "{count} diario è più vecchio di lookbackDays e non è stato letto."
    other: "{count} diari sono più vecchi di lookbackDays e non sono stati letti."
  rescan: "I diari precedenti sono stati letti senza modello. Per farli rileggere a questo: `autodream run --rescan`"
deep:
  promotion: "Candidati in attesa: {staged}, accolti: {promoted}"
  closest: "Nessuno è ancora pronto. Il più vicino: {text}"
  skill: "Una bozza di skill da rivedere (non installata): {file}"
  predictions: {one: "In {file} c’è {count} previsione.", other: "In {file} ci sono {count} previsioni."}
gates:
  score: "Punteggio: {value}, minimo {needed}"
  mentions: "Menzioni: {value}, minimo {needed}"
  topics: "Argomenti distinti: {value}, minimo {needed}"
  limit: "Oltre il limite per sogno: {value}, al massimo {needed}"
insights:
  pattern:
    one: "«{text}» è comparso in {count} giorno."
    other: "«{text}» è comparso in {count} giorni diversi."
  timing: "Molto di ciò che viene dai diari ({share}%) è stato scritto {weekday}."
  gap:
    one: "Nulla di «{section}» viene citato da {count} giorno."
    other: "Nulla di «{section}» viene citato da {count} giorni."
  rising: "Negli ultimi sogni la salute è salita da {before} a {after}."
  falling: "Negli ultimi sogni la salute è scesa da {before} a {after}."
  hub:
    one: "«{text}» è collegato a {count} altra voce."
    other: "«{text}» è collegato ad altre {count} voci."
  largest:
    one: "La sezione più grande è «{section}», con {count} voce."
    other: "La sezione più grande è «{section}», con {count} voci."
metrics:
  freshness: Freschezza
  coverage: Copertura
  coherence: Coerenza
  efficiency: Concisione
  reachability: Connessione
ratings: {excellent: ottima, good: buona, fair: discreta, poor: scarsa, critical: critica}
suggestions:
  falling: La salute cala da tre sogni. Controlla che cosa è superato nella tua memoria.
  freshness: La maggior parte delle voci non viene citata da 30 giorni. Verifica che valgano ancora.
  coverage: La maggior parte delle sezioni è ferma da due settimane. Racconta le novità al tuo agente.
  coherence: Poche voci sono collegate. Una revisione completa con un modello collega quelle affini.
  efficiency: Il file principale è lungo. Abbassa maxLines e una revisione completa sposterà i dettagli in file tematici.
  reachability: Le voci formano isole separate. Spiega al tuo agente come sono legati progetti e persone.
  episodes: Nessun progetto ha ancora un episodio. Una revisione completa con un modello può raccoglierne la storia.
  procedures: Ancora nessuna procedura. Di’ al tuo agente come preferisci che si facciano le cose.
