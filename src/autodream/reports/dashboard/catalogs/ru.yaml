tabs: {overview: Обзор, entries: Записи, graph: Связи, dreams: Сны}
noscript: Странице нужен JavaScript. Из сети она ничего не загружает.
theme: Переключить светлую и тёмную тему
footer: Данные на {when} · Страница обновляется после каждого сна.
more: Показать ещё ({n})
all: Показать все ({n})
close: Закрыть

emptyTitle: В памяти пока пусто
emptyText: Во сне агент перечитывает свои дневные журналы и сохраняет главное. После первого сна здесь будет видно, что он знает и откуда.
emptyRun: Запустить сон сейчас
emptyInstall: Запускать каждую ночь

headline: {one: "В памяти агента {n} запись", few: "В памяти агента {n} записи", other: "В памяти агента {n} записей"}
lastDream: "Последний сон: {when}"
noDreams: Снов пока не было.
noChange: Записи не изменились
signalFits: "{file} загружается целиком"
signalTight: "{file} превышает бюджет"
signalDropped: "Записей теряется при загрузке: {n}"
signalStale: "Залежавшихся задач: {n}"
signalFading: "Забудется в ближайшие {days} дней: {n}"

load: Что загружает агент
loadSize: "от лимита загрузки · {file}: {chars} из {cap} символов"
loadBudget: "Бюджет в символах: {n}"
loadCut: "Хост отбрасывает символов: {n}"
loadOver: "Хост оставляет начало и конец файла, а середину отбрасывает. Чтобы освободить место:"
loadTight: "Файл ещё загружается целиком, но превышает бюджет. Чтобы освободить место:"
preamble: Начало файла

health: Здоровье
metricHints:
  freshness: упомянуто за 30 дней
  coverage: разделы, обновлённые за 14 дней
  coherence: записи со связями
  efficiency: краткость файла
  reachability: насколько всё связано
noTrend: График появится на второй день.
growth: Рост
growthRecent: изменение числа записей за {days} дней
importance: Важность
importanceHint: Записи по важности. Она растёт с каждым упоминанием и падает со временем.
fading: Скоро забудется
fadingHint: Уйдёт в архив, если не будет упомянуто снова.
noFading: Пока ничего не забывается.
stale: Залежавшиеся задачи
staleHint: Не закрыты и давно не упоминались.
noStale: Залежавшихся задач нет.
insights: Наблюдения
noInsights: Наблюдений пока нет.
suggestions: Советы

search: Поиск по памяти
show: Показать
place: Раздел или файл
sort: Порядок
everywhere: Все разделы
count: {one: "{n} запись", few: "{n} записи", other: "{n} записей"}
noMatch: Ничего не найдено.
filters: {live: В памяти, protected: Защищённые, tasks: Открытые задачи, stale: Залежавшиеся задачи, fading: Забываются, dropped: Не загружается, archived: Архив}
orders: {recent: Сначала новые, importance: Сначала важные, fading: По сроку забывания, file: Как в файлах}
kinds: {vital: Жизненно важное, rule: Правило, standing: Постоянное, decision: Решение, lesson: Урок, fact: Факт, task: Задача, plan: План, workaround: Обходной путь, debugging: Отладка, episode: Эпизод}
marks: {PERMANENT: Навсегда, PIN: Закреплено, HIGH: Высокий приоритет}
changes: {added: Добавлено, revised: Изменено, merged: Объединено, archived: В архиве, moved: Перенесено}
reasons: {superseded: Заменено, merged: Объединено, retired: Убрано, faded: Забылось, expired: Срок истёк, done: Выполнено}
mentions: Упоминаний
created: Записано
seen: Упомянуто
fades: Забудется
sources: Источники
noSources: Запись сделана вручную или импортирована и не ссылается на журнал.
noQuote: Эту строку нельзя показать.
history: История
related: Связанные записи
inGraph: Показать на графе

noRelations: "Связей между записями пока нет. Их создаёт полный сон:"
graphCount: "Со связями: {n} из {total}"
graphPart: "Показано: {n}"
graphHint: Наведите на запись, чтобы прочитать её. Выберите, чтобы увидеть источники.
elsewhere: Другие файлы
hubs: Больше всего связей

dream: Сон {n}
actions: {dream: Сон, import: Импорт, migrate: Миграция, restore: Восстановление, forget: Забывание}
undone: Отменено
refusals: Отклонено
tokens: Токены
cost: Стоимость
noPrice: Цена неизвестна
abridged: "Все изменения:"
