language: es
plurals: {one: "n = 1"}
thousands: "."
decimal: ","
separator: ", "
weekdays: [los lunes, los martes, los miércoles, los jueves, los viernes, los sábados, los domingos]
heading_stems: {decision: [decisión, decisiones], lesson: [lección, lecciones, aprendizaje]}
files:
  memory_title: Memoria a largo plazo
  last_updated: Última actualización
  memory_sections:
    - 🧠 Identidad
    - 👤 Usuario
    - 🏗️ Proyectos
    - 💰 Negocio
    - 👥 Personas y equipo
    - 🎯 Estrategia
    - 📌 Decisiones importantes
    - 💡 Lecciones aprendidas
    - 🔧 Entorno
    - 🌊 Asuntos pendientes
  procedures_title: Procedimientos
  procedures_sections:
    - 🎨 Preferencias de comunicación
    - 🔧 Uso de herramientas
    - 📝 Preferencias de formato
    - ⚡ Atajos y pautas
  episode_sections: [Cronología, Decisiones importantes, Lecciones]
  archive_title: Archivo
  notes: Notas
  pointer: "Hay más recuerdos en {places}. Busca ahí antes de decir que no lo sabes."
titles:
  dream: "🌙 Sueño n.º {number}"
  full: "🌙 Sueño n.º {number}: revisión completa"
  quiet: "🌙 Noche tranquila: nada nuevo que recordar."
  early: Todavía no toca soñar.
  welcome: 🌙 Te damos la bienvenida a autodream
  partial: ⏸ Se detuvo antes de terminar; queda trabajo.
  failed: ❌ El sueño ha fallado.
headings:
  added: Aprendido
  revised: Actualizado
  merged: Fusionado
  moved: Movido
  archived: Archivado
  before_after: Antes → después
  insights: Observaciones
  stale: Pendiente y sin mencionar últimamente
  undecided: "Tú decides: ¿hacerlo o descartarlo?"
  health: Salud en detalle
  suggestions: Sugerencias
  themes: Temas
  gaps: Preguntas abiertas
  warnings: Avisos
entry:
  open: "Por hacer: {text}"
  done: "Hecho: {text}"
  was: "Antes: {text}"
  more: "… y {count} más"
  raised: {one: "{text} (mencionado {count} vez)", other: "{text} (mencionado {count} veces)"}
reasons:
  superseded: sustituido
  merged: fusionado con otra entrada
  retired: ya no es válido
  faded: mucho tiempo sin mencionarse
  expired: caducado
  done: terminado
  forgotten: a petición tuya
counts:
  added: {one: "{count} añadida", other: "{count} añadidas"}
  revised: {one: "{count} actualizada", other: "{count} actualizadas"}
  merged: {one: "{count} fusionada", other: "{count} fusionadas"}
  archived: {one: "{count} archivada", other: "{count} archivadas"}
  moved: {one: "{count} movida", other: "{count} movidas"}
totals:
  entries: "Entradas: {total}"
  growth: "Entradas: {before} → {after}"
  logs: "Registros leídos: {read}"
  health: "Salud: {score}/100 ({rating})"
  streak: {one: "Racha: {count} día", other: "Racha: {count} días seguidos"}
time:
  today: hoy
  days_ago: {one: "hace {count} día", other: "hace {count} días"}
milestones:
  dream_1: ¡Tu primer sueño!
  dream_7: ¡Ya van siete sueños!
  dream_30: ¡Ya van treinta sueños!
  entries: "Tu memoria ha llegado a {mark} entradas."
week:
  title: {one: "Esta semana: {count} sueño", other: "Esta semana: {count} sueños"}
  biggest: "Lo más importante:"
quiet:
  memory: "Un recuerdo, anotado {age}:"
  task: "Sigue pendiente, mencionado por última vez {age}:"
first:
  logs:
    one: "Se encontró {count} registro (del {first} al {last})."
    other: "Se encontraron {count} registros, del {first} al {last}."
  dormant:
    one: "{count} entrada lleva más de 30 días sin mencionarse."
    other: "{count} entradas llevan más de 30 días sin mencionarse."
  no_logs: "Aún no hay registros diarios en {folder}. Cuando tu agente los escriba, cada sueño guardará lo importante."
  created: "Creado para ti:"
  would_create: "Una ejecución real crearía:"
  schedule: "Horario de los sueños: {schedule}"
  install: "Para soñar cada noche: `autodream install`"
census:
  entries: "Entradas: {change}"
  decisions: "Decisiones: {change}"
  lessons: "Lecciones: {change}"
  procedures: "Procedimientos: {change}"
  tasks: "Tareas pendientes: {change}"
run:
  unchanged: No hizo falta añadir ni cambiar nada.
  dry: "Simulación: no se ha escrito nada."
  cause: "Causa: {cause}"
  pending: {one: "Queda {count} registro sin leer.", other: "Quedan {count} registros sin leer."}
  resume: Vuelve a ejecutarlo para seguir desde aquí.
  retry: La próxima ejecución lo intentará de nuevo.
  intact: Tu memoria está intacta.
  saved: Lo que se terminó antes del fallo está guardado.
  model: "Modelo: {model}"
  offline: "Modelo: offline (solo reglas, sin coste)"
  tokens: "Tokens: {input} de entrada, {output} de salida"
  price: "{dollars} US$"
  no_price: precio desconocido
  undo: "Para deshacer: `autodream undo`"
  invitation: ¿Falta algo o hay algún error? Díselo a tu agente.
undo:
  dream: "se deshizo el sueño n.º {number}"
  command: "se deshizo `{command}`"
budget:
  chars: "{file} supera su límite: {size} de {limit} caracteres."
  lines: "{file} supera su límite: {size} de {limit} líneas."
  loaded: Por ahora, tu agente todavía lo carga entero.
  dropped:
    one: "OpenClaw descarta {count} carácter del medio, y tu agente nunca lo ve."
    other: "OpenClaw descarta {count} caracteres del medio, y tu agente nunca los ve."
  sections: "Secciones afectadas: {sections}"
  mend: "Para arreglarlo sin perder nada: `autodream run --mode full`"
  protected: El texto protegido ya es demasiado largo por sí solo, y ningún sueño puede moverlo. Desfija o acorta una parte, o aumenta maxChars o maxLines.
notices:
  removals:
    one: "{count} entrada archivada figura en {file}."
    other: "{count} entradas archivadas figuran en {file}."
  topics:
    one: "{count} entrada pasó a {folder} para aligerar {file}. La búsqueda la sigue encontrando."
    other: "{count} entradas pasaron a {folder} para aligerar {file}. La búsqueda las sigue encontrando."
  refused:
    one: "Las reglas de seguridad rechazaron {count} cambio ({rules})."
    other: "Las reglas de seguridad rechazaron {count} cambios ({rules})."
  omitted:
    one: "Se omitió {count} carácter de los registros; consulta `autodream omitted`."
    other: "Se omitieron {count} caracteres de los registros; consulta `autodream omitted`."
  too_old:
    one: "{count} registro es anterior a lookbackDays y no se leyó."
    other: "{count} registros son anteriores a lookbackDays y no se leyeron."
  rescan: "Los registros anteriores se leyeron sin modelo. Para que este los relea: `autodream run --rescan`"
deep:
  promotion: "Candidatos en espera: {staged}, aceptados: {promoted}"
  closest: "Ninguno está listo aún. El más cercano: {text}"
  skill: "Un borrador de habilidad para revisar (sin instalar): {file}"
  predictions: {one: "Hay {count} predicción en {file}.", other: "Hay {count} predicciones en {file}."}
gates:
  score: "Puntuación: {value}, necesita {needed}"
  mentions: "Menciones: {value}, necesita {needed}"
  topics: "Temas distintos: {value}, necesita {needed}"
  limit: "Supera el límite por sueño: {value}, como máximo {needed}"
insights:
  pattern:
    one: "«{text}» se mencionó {count} día."
    other: "«{text}» se mencionó en {count} días distintos."
  timing: "El {share} % de lo aprendido de tus registros se escribió {weekday}."
  gap:
    one: "Nada de «{section}» se menciona desde hace {count} día."
    other: "Nada de «{section}» se menciona desde hace {count} días."
  rising: "En los últimos sueños, la salud ha subido de {before} a {after}."
  falling: "En los últimos sueños, la salud ha bajado de {before} a {after}."
  hub:
    one: "«{text}» se relaciona con {count} entrada más."
    other: "«{text}» se relaciona con {count} entradas más."
  largest:
    one: "Tu sección más grande es «{section}», con {count} entrada."
    other: "Tu sección más grande es «{section}», con {count} entradas."
metrics:
  freshness: Actualidad
  coverage: Cobertura
  coherence: Coherencia
  efficiency: Concisión
  reachability: Conectividad
ratings: {excellent: excelente, good: buena, fair: regular, poor: mala, critical: crítica}
suggestions:
  falling: La salud lleva tres sueños bajando. Revisa qué ha quedado anticuado en tu memoria.
  freshness: La mayoría de las entradas lleva 30 días sin mencionarse. Comprueba que siguen siendo ciertas.
  coverage: La mayoría de las secciones lleva dos semanas sin cambios. Cuéntale las novedades a tu agente.
  coherence: Hay pocas entradas enlazadas. Una revisión completa con un modelo enlaza las relacionadas.
  efficiency: El archivo principal es largo. Baja maxLines y una revisión completa moverá los detalles a archivos temáticos.
  reachability: Las entradas forman islas. Cuéntale a tu agente cómo se relacionan tus proyectos y tu gente.
  episodes: Ningún proyecto tiene aún un episodio. Una revisión completa con un modelo puede reunir su historia.
  procedures: Aún no hay procedimientos. Dile a tu agente cómo te gusta que se hagan las cosas.
