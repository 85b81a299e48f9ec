tabs: {overview: Aperçu, entries: Entrées, graph: Liens, dreams: Rêves}
noscript: Cette page a besoin de JavaScript. Elle ne charge rien depuis le réseau.
theme: Basculer entre clair et sombre
footer: État au {when}. Chaque rêve actualise cette page.
more: Afficher plus ({n})
all: Voir les {n}
close: Fermer

emptyTitle: Aucun souvenir pour l’instant
emptyText: Un rêve relit les journaux quotidiens de votre agent et garde l’essentiel. Après le premier, cette page montre ce qu’il sait et d’où cela vient.
emptyRun: Rêver maintenant
emptyInstall: Rêver chaque nuit

headline: {one: "Votre agent a {n} souvenir", other: "Votre agent a {n} souvenirs"}
lastDream: "Dernier rêve : {when}"
noDreams: Aucun rêve enregistré.
noChange: Aucune entrée modifiée
signalFits: "{file} est chargé en entier"
signalTight: "{file} dépasse son budget"
signalDropped: {one: "{n} entrée coupée au chargement", other: "{n} entrées coupées au chargement"}
signalStale: {one: "{n} tâche en souffrance", other: "{n} tâches en souffrance"}
signalFading: {one: "{n} entrée s’efface d’ici {days} jours", other: "{n} entrées s’effacent d’ici {days} jours"}

load: Ce que l’agent charge
loadSize: "de la limite · {file} compte {chars} caractères sur {cap}"
loadBudget: "Budget : {n} caractères"
loadCut: "Caractères écartés par l’hôte : {n}"
loadOver: "L’hôte garde le début et la fin du fichier, et écarte le milieu. Pour faire de la place :"
loadTight: "Le fichier se charge encore, mais dépasse son budget. Pour faire de la place :"
preamble: Début du fichier

health: Santé
metricHints:
  freshness: mentionné depuis 30 jours
  coverage: sections modifiées en 14 jours
  coherence: entrées ayant un lien
  efficiency: concision du fichier
  reachability: liaison de l’ensemble
noTrend: La tendance apparaît dès le deuxième jour.
growth: Croissance
growthRecent: entrées ces {days} derniers jours
importance: Importance
importanceHint: Entrées par importance. Elle monte à chaque mention et baisse avec le temps.
fading: Bientôt oublié
fadingHint: Sera archivé sans nouvelle mention.
noFading: Rien n’est en passe d’être oublié.
stale: Tâches en souffrance
staleHint: Toujours ouvertes, sans mention récente.
noStale: Aucune tâche en souffrance.
insights: Observations
noInsights: Pas encore d’observations.
suggestions: Suggestions

search: Rechercher dans la mémoire
show: Afficher
place: Section ou fichier
sort: Ordre
everywhere: Toutes les sections
count: {one: "{n} entrée", other: "{n} entrées"}
noMatch: Aucune entrée ne correspond.
filters: {live: En mémoire, protected: Protégées, tasks: Tâches ouvertes, stale: En souffrance, fading: Bientôt oubliées, dropped: Non chargé, archived: Archives}
orders: {recent: Les plus récentes, importance: Les plus importantes, fading: Par date d’oubli, file: Ordre des fichiers}
kinds: {vital: Vital, rule: Règle, standing: Durable, decision: Décision, lesson: Leçon, fact: Fait, task: Tâche, plan: Projet, workaround: Contournement, debugging: Débogage, episode: Épisode}
marks: {PERMANENT: Permanent, PIN: Épinglé, HIGH: Prioritaire}
changes: {added: Ajouté, revised: Révisé, merged: Fusionné, archived: Archivé, moved: Déplacé}
reasons: {superseded: Remplacé, merged: Fusionné, retired: Retiré, faded: Estompé, expired: Expiré, done: Terminé}
mentions: Mentions
created: Retenu le
seen: Dernière mention
fades: S’efface le
sources: Lignes sources
noSources: Écrite à la main ou importée, cette entrée ne cite aucun journal.
noQuote: Cette ligne ne peut pas être affichée.
history: Historique
related: Entrées liées
inGraph: Voir dans le graphe

noRelations: "Aucune entrée n’est encore liée. Un rêve complet les relie :"
graphCount: "Avec un lien : {n} sur {total}"
graphPart: "Affichées : {n}"
graphHint: Pointez une entrée pour la lire. Sélectionnez-la pour voir ses sources.
elsewhere: Autres fichiers
hubs: Les plus liées

dream: Rêve {n}
actions: {dream: Rêve, import: Import, migrate: Migration, restore: Restauration, forget: Oubli}
undone: Annulé
refusals: Refus
tokens: Jetons
cost: Coût
noPrice: Prix inconnu
abridged: "Le diff complet :"
