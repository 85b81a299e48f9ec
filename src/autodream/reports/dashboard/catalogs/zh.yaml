tabs: {overview: 概览, entries: 条目, graph: 关联, dreams: 梦境}
noscript: 本页需要 JavaScript，但不会从网络加载任何内容。
theme: 切换浅色与深色
footer: 截至{when}。每次做梦后本页都会更新。
more: 显示更多（{n}）
all: 查看全部 {n} 条
close: 关闭

emptyTitle: 还没有任何记忆
emptyText: 做梦时会阅读助手的每日日志，留下重要的内容。第一次做梦之后，这里会显示它记得什么，以及出处。
emptyRun: 现在做梦
emptyInstall: 每晚自动做梦

headline: 你的助手记得 {n} 件事
lastDream: 上次梦境：{when}
noDreams: 还没有做梦记录。
noChange: 没有条目变动
signalFits: "{file} 可完整加载"
signalTight: "{file} 超出预算"
signalDropped: 加载时有 {n} 条被截掉
signalStale: "{n} 项任务搁置已久"
signalFading: "{n} 条将在 {days} 天内淡忘"

load: 助手加载的内容
loadSize: 加载上限已用 · {file} 共 {chars} 字符，上限 {cap}
loadBudget: 预算：{n} 字符
loadCut: 被宿主丢弃的字符：{n}
loadOver: 宿主只保留文件的开头和结尾，中间会被丢弃。腾出空间：
loadTight: 文件仍可完整加载，但已超出预算。腾出空间：
preamble: 文件开头

health: 健康度
metricHints:
  freshness: 30 天内被提及
  coverage: 14 天内更新过的章节
  coherence: 有关联的条目
  efficiency: 文件是否简短
  reachability: 整体的连通程度
noTrend: 有两天的数据后即可显示趋势。
growth: 增长
growthRecent: 最近 {days} 天的条目变化
importance: 重要度
importanceHint: 条目的重要度分布。每次提及都会提高，随时间降低。
fading: 即将淡忘
fadingHint: 若不再被提及，将被归档。
noFading: 暂时没有会被淡忘的内容。
stale: 搁置的任务
staleHint: 尚未完成，且很久没有提及。
noStale: 没有被搁置的任务。
insights: 洞察
noInsights: 暂无洞察。
suggestions: 建议

search: 搜索记忆
show: 显示
place: 章节或文件
sort: 排序
everywhere: 全部章节
count: "{n} 条"
noMatch: 没有符合条件的条目。
filters: {live: 记忆中, protected: 受保护, tasks: 未完成任务, stale: 搁置的任务, fading: 将淡忘, dropped: 被截掉, archived: 归档}
orders: {recent: 最新优先, importance: 最重要优先, fading: 最先淡忘, file: 按文件顺序}
kinds: {vital: 关键, rule: 规矩, standing: 长期, decision: 决定, lesson: 经验, fact: 事实, task: 任务, plan: 计划, workaround: 临时办法, debugging: 调试, episode: 事件}
marks: {PERMANENT: 永久, PIN: 已置顶, HIGH: 高优先级}
changes: {added: 新增, revised: 修订, merged: 合并, archived: 归档, moved: 移动}
reasons: {superseded: 已被取代, merged: 已合并, retired: 已停用, faded: 已淡忘, expired: 已过期, done: 已完成}
mentions: 提及次数
created: 记下于
seen: 最近提及
fades: 淡忘日期
sources: 出处
noSources: 手写或导入的条目，没有引用日志。
noQuote: 无法显示这一行。
history: 历史
related: 相关条目
inGraph: 在关联图中查看

noRelations: 条目之间还没有关联。一次全面整理会把它们连起来：
graphCount: "{total} 条中有 {n} 条存在关联"
graphPart: 图中显示 {n} 条
graphHint: 指向条目可阅读内容，点选可查看出处。
elsewhere: 其他文件
hubs: 关联最多

dream: 第 {n} 次梦境
actions: {dream: 做梦, import: 导入, migrate: 迁移, restore: 恢复, forget: 遗忘}
undone: 已撤销
refusals: 被拒绝
tokens: Token
cost: 费用
noPrice: 价格未知
abridged: 完整差异：
