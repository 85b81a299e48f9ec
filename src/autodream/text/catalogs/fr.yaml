language: fr
plurals: {one: "i = 0..1"}
thousands: "\u202f"
decimal: ","
separator: ", "
weekdays: [le lundi, le mardi, le mercredi, le jeudi, le vendredi, le samedi, le dimanche]
heading_stems: {decision: [décision], lesson: [leçon, enseignement]}
files:
  memory_title: Mémoire à long terme
  last_updated: Dernière mise à jour
  memory_sections:
    - 🧠 Identité
    - 👤 Utilisateur
    - 🏗️ Projets
    - 💰 Activité
    - 👥 Personnes et équipe
    - 🎯 Stratégie
    - 📌 Décisions importantes
    - 💡 Leçons retenues
    - 🔧 Environnement
    - 🌊 Sujets en cours
  procedures_title: Procédures
  procedures_sections:
    - 🎨 Préférences de communication
    - 🔧 Usage des outils
    - 📝 Préférences de format
    - ⚡ Raccourcis et habitudes
  episode_sections: [Chronologie, Décisions importantes, Leçons]
  archive_title: Archives
  notes: Notes
  pointer: "D’autres souvenirs se trouvent dans {places}. Cherche là avant de dire que tu ne sais pas."
titles:
  dream: "🌙 Rêve nº {number}"
  full: "🌙 Rêve nº {number} : revue complète"
  quiet: "🌙 Nuit calme : rien de nouveau à retenir."
  early: Ce n’est pas encore l’heure de rêver.
  welcome: 🌙 Bienvenue dans autodream
  partial: ⏸ Arrêt avant la fin, il reste du travail.
  failed: ❌ Le rêve a échoué.
headings:
  added: Appris
  revised: Mis à jour
  merged: Fusionné
  moved: Déplacé
  archived: Archivé
  before_after: Avant → après
  insights: Observations
  stale: Toujours en attente, sans nouvelles
  undecided: "À vous de décider : faire ou abandonner ?"
  health: Santé en détail
  suggestions: Suggestions
  themes: Thèmes
  gaps: Questions ouvertes
  warnings: Avertissements
entry:
  open: "À faire : {text}"
  done: "Fait : {text}"
  was: "Avant : {text}"
  more: "… et {count} de plus"
  raised: "{text} (évoqué {count} fois)"
reasons:
  superseded: remplacé
  merged: fusionné avec une autre entrée
  retired: n’est plus valable
  faded: plus évoqué depuis longtemps
  expired: expiré
  done: terminé
  forgotten: à votre demande
counts:
  added: {one: "{count} ajout", other: "{count} ajouts"}
  revised: {one: "{count} mise à jour", other: "{count} mises à jour"}
  merged: {one: "{count} fusion", other: "{count} fusions"}
  archived: {one: "{count} archivage", other: "{count} archivages"}
  moved: {one: "{count} déplacement", other: "{count} déplacements"}
totals:
  entries: "Entrées : {total}"
  growth: "Entrées : {before} → {after}"
  logs: "Journaux lus : {read}"
  health: "Santé : {score}/100 ({rating})"
  streak: {one: "Série : {count} jour", other: "Série : {count} jours de suite"}
time:
  today: aujourd’hui
  days_ago: {one: "il y a {count} jour", other: "il y a {count} jours"}
milestones:
  dream_1: Votre premier rêve !
  dream_7: Déjà sept rêves !
  dream_30: Déjà trente rêves !
  entries: "Votre mémoire a atteint {mark} entrées."
week:
  title: {one: "Cette semaine : {count} rêve", other: "Cette semaine : {count} rêves"}
  biggest: "Souvenirs marquants :"
quiet:
  memory: "Un souvenir, noté {age} :"
  task: "Toujours en attente, dernière mention {age} :"
first:
  logs:
    one: "{count} journal trouvé (du {first} au {last})."
    other: "{count} journaux trouvés, du {first} au {last}."
  dormant:
    one: "{count} entrée n’a pas été évoquée depuis plus de 30 jours."
    other: "{count} entrées n’ont pas été évoquées depuis plus de 30 jours."
  no_logs: "Il n’y a pas encore de journal quotidien dans {folder}. Dès que votre agent en écrira, chaque rêve en retiendra l’essentiel."
  created: "Créé pour vous :"
  would_create: "Une vraie exécution créerait :"
  schedule: "Horaire des rêves : {schedule}"
  install: "Pour rêver chaque nuit : `autodream install`"
census:
  entries: "Entrées : {change}"
  decisions: "Décisions : {change}"
  lessons: "Leçons : {change}"
  procedures: "Procédures : {change}"
  tasks: "Tâches en attente : {change}"
run:
  unchanged: Rien à ajouter ni à modifier.
  dry: "Simulation : rien n’a été écrit."
  cause: "Cause : {cause}"
  pending: {one: "{count} journal reste à lire.", other: "{count} journaux restent à lire."}
  resume: Relancez pour reprendre à partir d’ici.
  retry: La prochaine exécution réessaiera.
  intact: Votre mémoire est intacte.
  saved: Ce qui était terminé avant l’échec est enregistré.
  model: "Modèle : {model}"
  offline: "Modèle : offline (règles seules, sans frais)"
  tokens: "Jetons : {input} en entrée, {output} en sortie"
  price: "{dollars} $ US"
  no_price: prix inconnu
  undo: "Pour annuler : `autodream undo`"
  invitation: Une erreur ou un oubli ? Dites-le à votre agent.
undo:
  dream: "rêve nº {number} annulé"
  command: "commande `{command}` annulée"
budget:
  chars: "{file} dépasse sa limite : {size} caractères sur {limit}."
  lines: "{file} dépasse sa limite : {size} lignes sur {limit}."
  loaded: Pour l’instant, votre agent le charge encore en entier.
  dropped:
    one: "OpenClaw coupe {count} caractère au milieu, que votre agent ne voit jamais."
    other: "OpenClaw coupe {count} caractères au milieu, que votre agent ne voit jamais."
  sections: "Sections touchées : {sections}"
  mend: "Pour corriger sans rien perdre : `autodream run --mode full`"
  protected: Le texte protégé est trop long à lui seul, et aucun rêve ne peut le déplacer. Désépinglez-en ou raccourcissez-en une partie, ou augmentez maxChars ou maxLines.
notices:
  removals:
    one: "{count} entrée archivée figure dans {file}."
    other: "{count} entrées archivées figurent dans {file}."
  topics:
    one: "{count} entrée est passée dans {folder} pour alléger {file}. La recherche la trouve toujours."
    other: "{count} entrées sont passées dans {folder} pour alléger {file}. La recherche les trouve toujours."
  refused:
    one: "Les règles de sécurité ont refusé {count} modification ({rules})."
    other: "Les règles de sécurité ont refusé {count} modifications ({rules})."
  omitted:
    one: "{count} caractère des journaux écarté ; voir `autodream omitted`."
    other: "{count} caractères des journaux écartés ; voir `autodream omitted`."
  too_old:
    one: "{count} journal est plus ancien que lookbackDays et n’a pas été lu."
    other: "{count} journaux sont plus anciens que lookbackDays et n’ont pas été lus."
  rescan: "Les journaux précédents ont été lus sans modèle. Pour que celui-ci les relise : `autodream run --rescan`"
deep:
  promotion: "Candidats en attente : {staged}, retenus : {promoted}"
  closest: "Aucun n’est encore prêt. Le plus proche : {text}"
  skill: "Un brouillon de compétence à relire (non installé) : {file}"
  predictions: {one: "{count} prédiction figure dans {file}.", other: "{count} prédictions figurent dans {file}."}
gates:
  score: "Score : {value}, il faut {needed}"
  mentions: "Mentions : {value}, il en faut {needed}"
  topics: "Sujets distincts : {value}, il en faut {needed}"
  limit: "Au-delà de la limite par rêve : {value}, au plus {needed}"
insights:
  pattern:
    one: "« {text} » a été évoqué {count} jour."
    other: "« {text} » a été évoqué {count} jours différents."
  timing: "{share} % de ce qui vient de vos journaux a été écrit {weekday}."
  gap:
    one: "Rien dans « {section} » n’a été évoqué depuis {count} jour."
    other: "Rien dans « {section} » n’a été évoqué depuis {count} jours."
  rising: "Au fil des derniers rêves, la santé est montée de {before} à {after}."
  falling: "Au fil des derniers rêves, la santé est descendue de {before} à {after}."
  hub:
    one: "« {text} » est lié à {count} autre entrée."
    other: "« {text} » est lié à {count} autres entrées."
  largest:
    one: "Votre plus grande section est « {section} », avec {count} entrée."
    other: "Votre plus grande section est « {section} », avec {count} entrées."
metrics:
  freshness: Fraîcheur
  coverage: Couverture
  coherence: Cohérence
  efficiency: Concision
  reachability: Connexité
ratings: {excellent: excellente, good: bonne, fair: moyenne, poor: faible, critical: critique}
suggestions:
  falling: La santé baisse depuis trois rêves. Regardez ce qui est périmé dans votre mémoire.
  freshness: La plupart des entrées n’ont pas été évoquées depuis 30 jours. Vérifiez qu’elles restent vraies.
  coverage: La plupart des sections n’ont pas changé depuis deux semaines. Donnez des nouvelles à votre agent.
  coherence: Peu d’entrées sont liées. Une revue complète avec un modèle relie celles qui vont ensemble.
  efficiency: Le fichier principal est long. Baissez maxLines, et une revue complète déplacera les détails dans des fichiers thématiques.
  reachability: Les entrées forment des îlots. Expliquez à votre agent les liens entre vos projets et vos contacts.
  episodes: Aucun projet n’a encore d’épisode. Une revue complète avec un modèle peut en rassembler l’histoire.
  procedures: Pas encore de procédures. Dites à votre agent comment vous aimez travailler.
