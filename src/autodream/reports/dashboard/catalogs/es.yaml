tabs: {overview: Resumen, entries: Entradas, graph: Relaciones, dreams: Sueños}
noscript: Esta página necesita JavaScript. No carga nada de la red.
theme: Cambiar entre claro y oscuro
footer: Datos del {when}. Cada sueño actualiza esta página.
more: Mostrar más ({n})
all: Ver las {n}
close: Cerrar

emptyTitle: Aún no hay recuerdos
emptyText: Un sueño lee los registros diarios de tu agente y guarda lo importante. Tras el primero, esta página muestra qué sabe y de dónde viene.
emptyRun: Soñar ahora
emptyInstall: Soñar cada noche

headline: {one: "Tu agente recuerda {n} cosa", other: "Tu agente recuerda {n} cosas"}
lastDream: "Último sueño: {when}"
noDreams: Aún no hay sueños registrados.
noChange: Ninguna entrada cambió
signalFits: "{file} se carga entero"
signalTight: "{file} supera su presupuesto"
signalDropped: {one: "{n} entrada se corta al cargar", other: "{n} entradas se cortan al cargar"}
signalStale: {one: "{n} tarea estancada", other: "{n} tareas estancadas"}
signalFading: {one: "{n} entrada se olvida en {days} días o menos", other: "{n} entradas se olvidan en {days} días o menos"}

load: Lo que carga el agente
loadSize: "del límite de carga · {file} tiene {chars} de {cap} caracteres"
loadBudget: "Presupuesto: {n} caracteres"
loadCut: "Caracteres que descarta el host: {n}"
loadOver: "El host conserva el principio y el final del archivo, y descarta el medio. Para hacer sitio:"
loadTight: "El archivo aún se carga, pero supera su presupuesto. Para hacer sitio:"
preamble: Inicio del archivo

health: Salud
metricHints:
  freshness: mencionado en 30 días
  coverage: secciones editadas en 14 días
  coherence: entradas con alguna relación
  efficiency: brevedad del archivo
  reachability: conexión del conjunto
noTrend: La tendencia aparece a partir del segundo día.
growth: Crecimiento
growthRecent: entradas en los últimos {days} días
importance: Importancia
importanceHint: Entradas por importancia. Sube con cada mención y baja con el tiempo.
fading: Lo próximo en olvidarse
fadingHint: Se archiva si no vuelve a mencionarse.
noFading: No hay nada a punto de olvidarse.
stale: Tareas estancadas
staleHint: Siguen abiertas y hace tiempo que no se mencionan.
noStale: No hay tareas estancadas.
insights: Observaciones
noInsights: Aún no hay observaciones.
suggestions: Sugerencias

search: Buscar en la memoria
show: Mostrar
place: Sección o archivo
sort: Orden
everywhere: Todas las secciones
count: {one: "{n} entrada", other: "{n} entradas"}
noMatch: Ninguna entrada coincide.
filters: {live: En la memoria, protected: Protegidas, tasks: Tareas abiertas, stale: Tareas estancadas, fading: Por olvidarse, dropped: Sin cargar, archived: Archivadas}
orders: {recent: Más recientes, importance: Más importantes, fading: Por fecha de olvido, file: Como en los archivos}
kinds: {vital: Vital, rule: Regla, standing: Duradero, decision: Decisión, lesson: Lección, fact: Dato, task: Tarea, plan: Plan, workaround: Solución provisional, debugging: Depuración, episode: Episodio}
marks: {PERMANENT: Permanente, PIN: Fijado, HIGH: Prioridad alta}
changes: {added: Añadido, revised: Revisado, merged: Fusionado, archived: Archivado, moved: Movido}
reasons: {superseded: Sustituido, merged: Fusionado, retired: Retirado, faded: Desvanecido, expired: Caducado, done: Hecho}
mentions: Menciones
created: Guardado el
seen: Última mención
fades: Se olvida el
sources: Líneas de origen
noSources: Escrita a mano o importada, así que no cita ningún registro.
noQuote: Esta línea no se puede mostrar.
history: Historial
related: Relacionadas
inGraph: Ver en el grafo

noRelations: "Aún no hay entradas relacionadas. Un sueño completo las enlaza:"
graphCount: "Con alguna relación: {n} de {total}"
graphPart: "Dibujadas: {n}"
graphHint: Señala una entrada para leerla. Selecciónala para ver sus fuentes.
elsewhere: Otros archivos
hubs: Las más conectadas

dream: Sueño {n}
actions: {dream: Sueño, import: Importación, migrate: Migración, restore: Restauración, forget: Olvido}
undone: Deshecho
refusals: Rechazos
tokens: Tokens
cost: Coste
noPrice: Sin precio
abridged: "Todos los cambios:"
