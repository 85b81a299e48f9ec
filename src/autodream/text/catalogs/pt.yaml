language: pt
plurals: {one: "i = 0..1"}
thousands: "."
decimal: ","
separator: ", "
weekdays: [às segundas, às terças, às quartas, às quintas, às sextas, aos sábados, aos domingos]
heading_stems: {decision: [decisão, decisões], lesson: [lição, lições, aprendizado]}
files:
  memory_title: Memória de longo prazo
  last_updated: Última atualização
  memory_sections:
    - 🧠 Identidade
    - 👤 Usuário
    - 🏗️ Projetos
    - 💰 Negócios
    - 👥 Pessoas e equipe
    - 🎯 Estratégia
    - 📌 Decisões importantes
    - 💡 Lições aprendidas
    - 🔧 Ambiente
    - 🌊 Assuntos em aberto
  procedures_title: Procedimentos
  procedures_sections:
    - 🎨 Preferências de comunicação
    - 🔧 Uso de ferramentas
    - 📝 Preferências de formato
    - ⚡ Atalhos e padrões
  episode_sections: [Cronologia, Decisões importantes, Lições]
  archive_title: Arquivo
  notes: Notas
  pointer: "Há mais lembranças em {places}. Procure lá antes de dizer que não sabe."
titles:
  dream: "🌙 Sonho nº {number}"
  full: "🌙 Sonho nº {number}: revisão completa"
  quiet: "🌙 Noite tranquila: nada de novo para lembrar."
  early: Ainda não é hora de sonhar.
  welcome: 🌙 Boas-vindas ao autodream
  partial: ⏸ Parou antes do fim; ainda há trabalho.
  failed: ❌ O sonho falhou.
headings:
  added: Aprendido
  revised: Atualizado
  merged: Unificado
  moved: Movido
  archived: Arquivado
  before_after: Antes → depois
  insights: Observações
  stale: Em aberto, sem menção recente
  undecided: "Você decide: fazer ou desistir?"
  health: Saúde em detalhe
  suggestions: Sugestões
  themes: Temas
  gaps: Perguntas em aberto
  warnings: Avisos
entry:
  open: "A fazer: {text}"
  done: "Feito: {text}"
  was: "Antes: {text}"
  more: "… e mais {count}"
  raised: {one: "{text} (mencionado {count} vez)", other: "{text} (mencionado {count} vezes)"}
reasons:
  superseded: substituído
  merged: unido a outra entrada
  retired: não vale mais
  faded: sem menção há muito tempo
  expired: expirado
  done: concluído
  forgotten: a seu pedido
counts:
  added: {one: "{count} adicionada", other: "{count} adicionadas"}
  revised: {one: "{count} atualizada", other: "{count} atualizadas"}
  merged: {one: "{count} unificada", other: "{count} unificadas"}
  archived: {one: "{count} arquivada", other: "{count} arquivadas"}
  moved: {one: "{count} movida", other: "{count} movidas"}
totals:
  entries: "Entradas: {total}"
  growth: "Entradas: {before} → {after}"
  logs: "Registros lidos: {read}"
  health: "Saúde: {score}/100 ({rating})"
  streak: {one: "Sequência: {count} dia", other: "Sequência: {count} dias seguidos"}
time:
  today: hoje
  days_ago: {one: "há {count} dia", other: "há {count} dias"}
milestones:
  dream_1: Seu primeiro sonho!
  dream_7: Já são sete sonhos!
  dream_30: Já são trinta sonhos!
  entries: "Sua memória chegou a {mark} entradas."
week:
  title: {one: "Esta semana: {count} sonho", other: "Esta semana: {count} sonhos"}
  biggest: "O mais importante:"
quiet:
  memory: "Uma lembrança, anotada {age}:"
  task: "Ainda em aberto, última menção {age}:"
first:
  logs:
    one: "{count} registro encontrado (de {first} a {last})."
    other: "{count} registros encontrados, de {first} a {last}."
  dormant:
    one: "{count} entrada não é mencionada há mais de 30 dias."
    other: "{count} entradas não são mencionadas há mais de 30 dias."
  no_logs: "Ainda não há registros diários em {folder}. Quando seu agente os escrever, cada sonho guardará o que importa."
  created: "Criado para você:"
  would_create: "Uma execução real criaria:"
  schedule: "Horário dos sonhos: {schedule}"
  install: "Para sonhar toda noite: `autodream install`"
census:
  entries: "Entradas: {change}"
  decisions: "Decisões: {change}"
  lessons: "Lições: {change}"
  procedures: "Procedimentos: {change}"
  tasks: "Tarefas em aberto: {change}"
run:
  unchanged: Não foi preciso adicionar nem mudar nada.
  dry: "Simulação: nada foi gravado."
  cause: "Causa: {cause}"
  pending: {one: "Falta ler {count} registro.", other: "Falta ler {count} registros."}
  resume: Execute de novo para continuar daqui.
  retry: A próxima execução tentará de novo.
  intact: Sua memória está intacta.
  saved: O que ficou pronto antes da falha está salvo.
  model: "Modelo: {model}"
  offline: "Modelo: offline (só regras, sem custo)"
  tokens: "Tokens: {input} de entrada, {output} de saída"
  price: "US$ {dollars}"
  no_price: preço desconhecido
  undo: "Para desfazer: `autodream undo`"
  invitation: Algo errado ou faltando? Diga ao seu agente.
undo:
  dream: "sonho nº {number} desfeito"
  command: "`{command}` desfeito"
budget:
  chars: "{file} passou do limite: {size} de {limit} caracteres."
  lines: "{file} passou do limite: {size} de {limit} linhas."
  loaded: Por enquanto, seu agente ainda o carrega inteiro.
  dropped:
    one: "O OpenClaw descarta {count} caractere do meio, que seu agente nunca vê."
    other: "O OpenClaw descarta {count} caracteres do meio, que seu agente nunca vê."
  sections: "Seções afetadas: {sections}"
  mend: "Para corrigir sem perder nada: `autodream run --mode full`"
  protected: Só o texto protegido já é grande demais, e nenhum sonho pode movê-lo. Desafixe ou encurte uma parte, ou aumente maxChars ou maxLines.
notices:
  removals:
    one: "{count} entrada arquivada está listada em {file}."
    other: "{count} entradas arquivadas estão listadas em {file}."
  topics:
    one: "{count} entrada foi para {folder}, para manter {file} pequeno. A busca ainda a encontra."
    other: "{count} entradas foram para {folder}, para manter {file} pequeno. A busca ainda as encontra."
  refused:
    one: "As regras de segurança recusaram {count} alteração ({rules})."
    other: "As regras de segurança recusaram {count} alterações ({rules})."
  omitted:
    one: "{count} caractere dos registros ficou de fora; veja `autodream omitted`."
    other: "{count} caracteres dos registros ficaram de fora; veja `autodream omitted`."
  too_old:
    one: "{count} registro é mais antigo que lookbackDays e não foi lido."
    other: "{count} registros são mais antigos que lookbackDays e não foram lidos."
  rescan: "Os registros anteriores foram lidos sem modelo. Para que este os releia: `autodream run --rescan`"
deep:
  promotion: "Candidatos em espera: {staged}, aceitos: {promoted}"
  closest: "Nenhum está pronto ainda. O mais próximo: {text}"
  skill: "Um rascunho de habilidade para revisar (não instalado): {file}"
  predictions: {one: "Há {count} previsão em {file}.", other: "Há {count} previsões em {file}."}
gates:
  score: "Pontuação: {value}, precisa de {needed}"
  mentions: "Menções: {value}, precisa de {needed}"
  topics: "Temas distintos: {value}, precisa de {needed}"
  limit: "Acima do limite por sonho: {value}, no máximo {needed}"
insights:
  pattern:
    one: "“{text}” apareceu em {count} dia."
    other: "“{text}” apareceu em {count} dias diferentes."
  timing: "{share}% do que veio dos seus registros foi escrito {weekday}."
  gap:
    one: "Nada de “{section}” é mencionado há {count} dia."
    other: "Nada de “{section}” é mencionado há {count} dias."
  rising: "Nos últimos sonhos, a saúde subiu de {before} para {after}."
  falling: "Nos últimos sonhos, a saúde caiu de {before} para {after}."
  hub:
    one: "“{text}” se liga a mais {count} entrada."
    other: "“{text}” se liga a mais {count} entradas."
  largest:
    one: "Sua maior seção é “{section}”, com {count} entrada."
    other: "Sua maior seção é “{section}”, com {count} entradas."
metrics:
  freshness: Atualidade
  coverage: Cobertura
  coherence: Coerência
  efficiency: Concisão
  reachability: Conectividade
ratings: {excellent: excelente, good: boa, fair: regular, poor: fraca, critical: crítica}
suggestions:
  falling: A saúde cai há três sonhos. Veja o que está desatualizado na sua memória.
  freshness: A maioria das entradas não é mencionada há 30 dias. Confira se ainda valem.
  coverage: A maioria das seções não muda há duas semanas. Conte as novidades ao seu agente.
  coherence: Poucas entradas estão ligadas. Uma revisão completa com um modelo liga as relacionadas.
  efficiency: O arquivo principal está longo. Reduza maxLines, e uma revisão completa moverá os detalhes para arquivos temáticos.
  reachability: As entradas formam ilhas. Conte ao seu agente como seus projetos e pessoas se ligam.
  episodes: Nenhum projeto tem um episódio ainda. Uma revisão completa com um modelo pode reunir sua história.
  procedures: Ainda não há procedimentos. Diga ao seu agente como você gosta que as coisas sejam feitas.
