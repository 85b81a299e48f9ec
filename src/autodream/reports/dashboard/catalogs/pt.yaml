tabs: {overview: Resumo, entries: Entradas, graph: Relações, dreams: Sonhos}
noscript: Esta página precisa de JavaScript. Ela não carrega nada da rede.
theme: Alternar entre claro e escuro
footer: Dados de {when}. Cada sonho atualiza esta página.
more: Mostrar mais ({n})
all: Ver as {n}
close: Fechar

emptyTitle: Ainda não há lembranças
emptyText: Um sonho lê os diários do seu agente e guarda o que importa. Depois do primeiro, esta página mostra o que ele sabe e de onde isso veio.
emptyRun: Sonhar agora
emptyInstall: Sonhar todas as noites

headline: {one: "Seu agente tem {n} lembrança", other: "Seu agente tem {n} lembranças"}
lastDream: "Último sonho: {when}"
noDreams: Ainda não há sonhos registrados.
noChange: Nenhuma entrada mudou
signalFits: "{file} é carregado por inteiro"
signalTight: "{file} excede o orçamento"
signalDropped: {one: "{n} entrada é cortada ao carregar", other: "{n} entradas são cortadas ao carregar"}
signalStale: {one: "{n} tarefa parada", other: "{n} tarefas paradas"}
signalFading: {one: "{n} entrada será esquecida em até {days} dias", other: "{n} entradas serão esquecidas em até {days} dias"}

load: O que o agente carrega
loadSize: "do limite · {file} tem {chars} de {cap} caracteres"
loadBudget: "Orçamento: {n} caracteres"
loadCut: "Caracteres que o host descarta: {n}"
loadOver: "O host mantém o início e o fim do arquivo e descarta o meio. Para abrir espaço:"
loadTight: "O arquivo ainda é carregado, mas excede o orçamento. Para abrir espaço:"
preamble: Início do arquivo

health: Saúde
metricHints:
  freshness: mencionado em 30 dias
  coverage: seções atualizadas em 14 dias
  coherence: entradas com alguma relação
  efficiency: concisão do arquivo
  reachability: ligação do conjunto
noTrend: A tendência aparece a partir do segundo dia.
growth: Crescimento
growthRecent: entradas nos últimos {days} dias
importance: Importância
importanceHint: Entradas por importância. Ela sobe a cada menção e cai com o tempo.
fading: Próximas a esquecer
fadingHint: Serão arquivadas se não houver nova menção.
noFading: Nada está prestes a ser esquecido.
stale: Tarefas paradas
staleHint: Ainda abertas e sem menção há muito tempo.
noStale: Nenhuma tarefa está parada.
insights: Observações
noInsights: Ainda não há observações.
suggestions: Sugestões

search: Pesquisar na memória
show: Mostrar
place: Seção ou arquivo
sort: Ordem
everywhere: Todas as seções
count: {one: "{n} entrada", other: "{n} entradas"}
noMatch: Nenhuma entrada corresponde.
filters: {live: Na memória, protected: Protegidas, tasks: Tarefas abertas, stale: Tarefas paradas, fading: A esquecer, dropped: Não carregado, archived: Arquivadas}
orders: {recent: Mais recentes, importance: Mais importantes, fading: Primeiras a esquecer, file: Como nos arquivos}
kinds: {vital: Vital, rule: Regra, standing: Duradouro, decision: Decisão, lesson: Lição, fact: Fato, task: Tarefa, plan: Plano, workaround: Solução provisória, debugging: Depuração, episode: Episódio}
marks: {PERMANENT: Permanente, PIN: Fixado, HIGH: Prioridade alta}
changes: {added: Adicionado, revised: Revisado, merged: Mesclado, archived: Arquivado, moved: Movido}
reasons: {superseded: Substituído, merged: Mesclado, retired: Retirado, faded: Esmaecido, expired: Expirado, done: Concluído}
mentions: Menções
created: Guardada em
seen: Última menção
fades: Esquecida em
sources: Linhas de origem
noSources: Escrita à mão ou importada, por isso não cita nenhum diário.
noQuote: Esta linha não pode ser mostrada.
history: Histórico
related: Relacionadas
inGraph: Ver no grafo

noRelations: "Ainda não há entradas relacionadas. Um sonho completo as liga:"
graphCount: "Com alguma relação: {n} de {total}"
graphPart: "Desenhadas: {n}"
graphHint: Aponte para uma entrada para lê-la. Selecione-a para ver as fontes.
elsewhere: Outros arquivos
hubs: As mais conectadas

dream: Sonho {n}
actions: {dream: Sonho, import: Importação, migrate: Migração, restore: Restauração, forget: Esquecimento}
undone: Desfeito
refusals: Recusas
tokens: Tokens
cost: Custo
noPrice: Sem preço
abridged: "Todas as mudanças:"
