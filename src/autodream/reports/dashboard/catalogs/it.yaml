tabs: {overview: Panoramica, entries: Voci, graph: Relazioni, dreams: Sogni}
noscript: Questa pagina richiede JavaScript. Non carica nulla dalla rete.
theme: Passa da chiaro a scuro
footer: "Aggiornamento: {when}. Ogni sogno aggiorna questa pagina."
more: Mostra altro ({n})
all: Vedi tutte ({n})
close: Chiudi

emptyTitle: Ancora nessun ricordo
emptyText: Un sogno legge i diari del tuo agente e conserva ciò che conta. Dopo il primo, questa pagina mostra che cosa sa e da dove viene.
emptyRun: Sogna ora
emptyInstall: Sogna ogni notte

headline: {one: "Il tuo agente ricorda {n} cosa", other: "Il tuo agente ricorda {n} cose"}
lastDream: "Ultimo sogno: {when}"
noDreams: Ancora nessun sogno registrato.
noChange: Nessuna voce modificata
signalFits: "{file} viene caricato per intero"
signalTight: "{file} supera il budget"
signalDropped: {one: "{n} voce tagliata al caricamento", other: "{n} voci tagliate al caricamento"}
signalStale: {one: "{n} attività ferma", other: "{n} attività ferme"}
signalFading: {one: "{n} voce svanisce entro {days} giorni", other: "{n} voci svaniscono entro {days} giorni"}

load: Che cosa carica l’agente
loadSize: "del limite · {file} ha {chars} caratteri su {cap}"
loadBudget: "Budget: {n} caratteri"
loadCut: "Caratteri scartati dall’host: {n}"
loadOver: "L’host tiene l’inizio e la fine del file e scarta la parte centrale. Per fare spazio:"
loadTight: "Il file viene ancora caricato, ma supera il budget. Per fare spazio:"
preamble: Inizio del file

health: Salute
metricHints:
  freshness: citato in 30 giorni
  coverage: sezioni aggiornate in 14 giorni
  coherence: voci con una relazione
  efficiency: brevità del file
  reachability: quanto è tutto collegato
noTrend: L’andamento compare dal secondo giorno.
growth: Crescita
growthRecent: voci negli ultimi {days} giorni
importance: Importanza
importanceHint: Voci per importanza. Sale a ogni menzione e cala col tempo.
fading: Presto dimenticato
fadingHint: Finisce in archivio se non viene più citato.
noFading: Nulla sta per essere dimenticato.
stale: Attività ferme
staleHint: Ancora aperte e non citate da tempo.
noStale: Nessuna attività è ferma.
insights: Osservazioni
noInsights: Ancora nessuna osservazione.
suggestions: Suggerimenti

search: Cerca nella memoria
show: Mostra
place: Sezione o file
sort: Ordine
everywhere: Tutte le sezioni
count: {one: "{n} voce", other: "{n} voci"}
noMatch: Nessuna voce corrisponde.
filters: {live: In memoria, protected: Protette, tasks: Attività aperte, stale: Attività ferme, fading: In scadenza, dropped: Non caricato, archived: Archivio}
orders: {recent: Più recenti, importance: Più importanti, fading: Prime a svanire, file: Come nei file}
kinds: {vital: Vitale, rule: Regola, standing: Duraturo, decision: Decisione, lesson: Lezione, fact: Fatto, task: Attività, plan: Piano, workaround: Ripiego, debugging: Debug, episode: Episodio}
marks: {PERMANENT: Permanente, PIN: Fissato, HIGH: Priorità alta}
changes: {added: Aggiunto, revised: Rivisto, merged: Unito, archived: Archiviato, moved: Spostato}
reasons: {superseded: Sostituito, merged: Unito, retired: Ritirato, faded: Svanito, expired: Scaduto, done: Completato}
mentions: Menzioni
created: Memorizzato
seen: Ultima menzione
fades: Svanisce
sources: Righe di origine
noSources: Scritta a mano o importata, quindi non cita alcun diario.
noQuote: Questa riga non può essere mostrata.
history: Cronologia
related: Voci collegate
inGraph: Mostra nel grafo

noRelations: "Nessuna voce è ancora collegata. Un sogno completo le collega:"
graphCount: "Con una relazione: {n} su {total}"
graphPart: "Disegnate: {n}"
graphHint: Punta una voce per leggerla. Selezionala per vederne le fonti.
elsewhere: Altri file
hubs: Le più collegate

dream: Sogno {n}
actions: {dream: Sogno, import: Importazione, migrate: Migrazione, restore: Ripristino, forget: Oblio}
undone: Annullato
refusals: Rifiuti
tokens: Token
cost: Costo
noPrice: Prezzo ignoto
abridged: "Tutte le modifiche:"
