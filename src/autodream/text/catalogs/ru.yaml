language: ru
plurals:
  one: "n % 10 = 1 and n % 100 != 11"
  few: "n % 10 = 2..4 and n % 100 != 12..14"
  many: "n % 10 = 0,5..9 or n % 100 = 11..14"
thousands: "\u00a0"
decimal: ","
separator: ", "
weekdays: [по понедельникам, по вторникам, по средам, по четвергам, по пятницам, по субботам, по воскресеньям]
heading_stems: {decision: [решени], lesson: [урок, вывод]}
files:
  memory_title: Долговременная память
  last_updated: Последнее обновление
  memory_sections:
    - 🧠 Кто я
    - 👤 Пользователь
    - 🏗️ Проекты
    - 💰 Бизнес
    - 👥 Люди и команда
    - 🎯 Стратегия
    - 📌 Ключевые решения
    - 💡 Извлечённые уроки
    - 🔧 Окружение
    - 🌊 Открытые вопросы
  procedures_title: Порядок работы
  procedures_sections:
    - 🎨 Предпочтения в общении
    - 🔧 Работа с инструментами
    - 📝 Предпочтения в оформлении
    - ⚡ Приёмы и шаблоны
  episode_sections: [Хронология, Ключевые решения, Уроки]
  archive_title: Архив
  notes: Заметки
  pointer: "Остальное хранится здесь: {places}. Поищи там, прежде чем ответить, что не знаешь."
titles:
  dream: "🌙 Сон №{number}"
  full: "🌙 Сон №{number}: полный пересмотр"
  quiet: "🌙 Тихая ночь: запоминать нечего."
  early: Время следующего сна ещё не пришло.
  welcome: 🌙 Добро пожаловать в autodream
  partial: ⏸ Работа остановлена, сделано не всё.
  failed: ❌ Сон завершился ошибкой.
headings:
  added: Новое
  revised: Обновлено
  merged: Объединено
  moved: Перенесено
  archived: В архиве
  before_after: До → после
  insights: Наблюдения
  stale: Не сделано и давно не упоминалось
  undecided: "Решать вам: делать или отказаться?"
  health: Состояние подробно
  suggestions: Советы
  themes: Темы
  gaps: Что неясно
  warnings: Предупреждения
entry:
  open: "Сделать: {text}"
  done: "Сделано: {text}"
  was: "Было: {text}"
  more: "… и ещё {count}"
  raised:
    one: "{text} ({count} упоминание)"
    few: "{text} ({count} упоминания)"
    many: "{text} ({count} упоминаний)"
reasons:
  superseded: заменено
  merged: объединено с другой записью
  retired: больше не актуально
  faded: давно не упоминалось
  expired: срок истёк
  done: выполнено
  forgotten: по вашей просьбе
counts:
  added: "добавлено: {count}"
  revised: "обновлено: {count}"
  merged: "объединено: {count}"
  archived: "в архив: {count}"
  moved: "перенесено: {count}"
totals:
  entries: "Записей: {total}"
  growth: "Записей: {before} → {after}"
  logs: "Прочитано журналов: {read}"
  health: "Состояние: {score}/100 ({rating})"
  streak: {one: "Серия: {count} день", few: "Серия: {count} дня", many: "Серия: {count} дней"}
time:
  today: сегодня
  days_ago: {one: "{count} день назад", few: "{count} дня назад", many: "{count} дней назад"}
milestones:
  dream_1: Ваш первый сон!
  dream_7: Уже семь снов!
  dream_30: Уже тридцать снов!
  entries: "Память достигла отметки в {mark} записей."
week:
  title: {one: "За неделю: {count} сон", few: "За неделю: {count} сна", many: "За неделю: {count} снов"}
  biggest: "Самое важное:"
quiet:
  memory: "Из памяти, записано {age}:"
  task: "Ещё не сделано, последнее упоминание {age}:"
first:
  logs:
    one: "Найден {count} журнал, с {first} по {last}."
    few: "Найдено {count} журнала, с {first} по {last}."
    many: "Найдено {count} журналов, с {first} по {last}."
  dormant:
    one: "{count} запись не упоминалась больше 30 дней."
    few: "{count} записи не упоминались больше 30 дней."
    many: "{count} записей не упоминалось больше 30 дней."
  no_logs: "В {folder} пока нет ежедневных журналов. Когда агент начнёт их вести, каждый сон будет сохранять из них главное."
  created: "Созданы файлы:"
  would_create: "Настоящий запуск создаст:"
  schedule: "Расписание снов: {schedule}"
  install: "Запускать каждую ночь: `autodream install`"
census:
  entries: "Записи: {change}"
  decisions: "Решения: {change}"
  lessons: "Уроки: {change}"
  procedures: "Порядок работы: {change}"
  tasks: "Открытые задачи: {change}"
run:
  unchanged: Добавлять и менять ничего не пришлось.
  dry: "Пробный запуск: ничего не записано."
  cause: "Причина: {cause}"
  pending:
    one: "{count} журнал ещё не прочитан."
    few: "{count} журнала ещё не прочитаны."
    many: "{count} журналов ещё не прочитано."
  resume: Запустите снова, чтобы продолжить с этого места.
  retry: Следующий запуск повторит попытку.
  intact: Память не пострадала.
  saved: Всё, что было готово до ошибки, сохранено.
  model: "Модель: {model}"
  offline: "Модель: offline (только правила, бесплатно)"
  tokens: "Токены: {input} на входе, {output} на выходе"
  price: "{dollars} $"
  no_price: цена неизвестна
  undo: "Отменить: `autodream undo`"
  invitation: Что-то неверно или упущено? Скажите своему агенту.
undo:
  dream: "отменён сон №{number}"
  command: "отменена команда `{command}`"
budget:
  chars: "{file} превышает лимит символов: {size} из {limit}."
  lines: "{file} превышает лимит строк: {size} из {limit}."
  loaded: Пока агент загружает его целиком.
  dropped:
    one: "OpenClaw отбрасывает {count} символ из середины, и агент этого не видит."
    few: "OpenClaw отбрасывает {count} символа из середины, и агент этого не видит."
    many: "OpenClaw отбрасывает {count} символов из середины, и агент этого не видит."
  sections: "Затронуты разделы: {sections}"
  mend: "Исправить без потерь: `autodream run --mode full`"
  protected: Один только защищённый текст уже не помещается, а переносить его нельзя. Открепите или сократите часть либо увеличьте maxChars или maxLines.
notices:
  removals:
    one: "В архив ушла {count} запись; список в {file}."
    few: "В архив ушли {count} записи; список в {file}."
    many: "В архив ушло {count} записей; список в {file}."
  topics:
    one: "Чтобы {file} не разрастался, {count} запись помещена в {folder}. Поиск там работает."
    few: "Чтобы {file} не разрастался, {count} записи помещены в {folder}. Поиск там работает."
    many: "Чтобы {file} не разрастался, {count} записей помещено в {folder}. Поиск там работает."
  refused:
    one: "Правила безопасности отклонили {count} правку ({rules})."
    few: "Правила безопасности отклонили {count} правки ({rules})."
    many: "Правила безопасности отклонили {count} правок ({rules})."
  omitted:
    one: "В журналах пропущен {count} символ; см. `autodream omitted`."
    few: "В журналах пропущено {count} символа; см. `autodream omitted`."
    many: "В журналах пропущено {count} символов; см. `autodream omitted`."
  too_old:
    one: "{count} журнал старше lookbackDays и не прочитан."
    few: "{count} журнала старше lookbackDays и не прочитаны."
    many: "{count} журналов старше lookbackDays и не прочитаны."
  rescan: "Прежние журналы читались без модели. Перечитать их этой моделью: `autodream run --rescan`"
deep:
  promotion: "Кандидаты: отложено {staged}, принято {promoted}"
  closest: "Пока ни один не готов. Ближе всех: {text}"
  skill: "Черновик навыка на проверку (не установлен): {file}"
  predictions:
    one: "В {file} {count} прогноз."
    few: "В {file} {count} прогноза."
    many: "В {file} {count} прогнозов."
gates:
  score: "Оценка: {value}, нужно {needed}"
  mentions: "Упоминаний: {value}, нужно {needed}"
  topics: "Разных тем: {value}, нужно {needed}"
  limit: "Сверх лимита на один сон: {value}, максимум {needed}"
insights:
  pattern:
    one: "Тема «{text}» возвращается: {count} день с упоминаниями."
    few: "Тема «{text}» возвращается: {count} дня с упоминаниями."
    many: "Тема «{text}» возвращается: {count} дней с упоминаниями."
  timing: "{share}% того, что взято из журналов, записано {weekday}."
  gap:
    one: "Раздел «{section}» не упоминался {count} день."
    few: "Раздел «{section}» не упоминался {count} дня."
    many: "Раздел «{section}» не упоминался {count} дней."
  rising: "За последние сны оценка памяти выросла с {before} до {after}."
  falling: "За последние сны оценка памяти снизилась с {before} до {after}."
  hub:
    one: "Запись «{text}» связана ещё с {count} записью."
    few: "Запись «{text}» связана ещё с {count} записями."
    many: "Запись «{text}» связана ещё с {count} записями."
  largest:
    one: "Самый большой раздел — «{section}»: {count} запись."
    few: "Самый большой раздел — «{section}»: {count} записи."
    many: "Самый большой раздел — «{section}»: {count} записей."
metrics:
  freshness: Свежесть
  coverage: Охват
  coherence: Связность
  efficiency: Компактность
  reachability: Достижимость
ratings: {excellent: отличное, good: хорошее, fair: среднее, poor: плохое, critical: критическое}
suggestions:
  falling: Состояние ухудшается три сна подряд. Посмотрите, что в памяти устарело.
  freshness: Большинство записей не упоминалось 30 дней. Проверьте, верны ли они.
  coverage: Большинство разделов не менялось две недели. Расскажите агенту, что нового.
  coherence: Связанных записей мало. Полный пересмотр с моделью свяжет близкие.
  efficiency: Главный файл памяти слишком длинный. Уменьшите maxLines, и полный пересмотр вынесет подробности в файлы тем.
  reachability: Записи разобщены. Расскажите агенту, как связаны ваши проекты и люди.
  episodes: Эпизодов пока нет. Полный пересмотр с моделью может собрать историю проекта.
  procedures: Порядок работы пока не описан. Расскажите агенту, как вам удобнее.
