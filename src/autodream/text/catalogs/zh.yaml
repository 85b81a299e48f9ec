language: zh
plurals: {}
thousands: ","
decimal: "."
separator: 、
weekdays: [周一, 周二, 周三, 周四, 周五, 周六, 周日]
heading_stems: {decision: [决策, 决定, 決策, 決定], lesson: [教训, 经验, 教訓, 經驗]}
files:
  memory_title: 长期记忆
  last_updated: 最后更新
  memory_sections:
    - 🧠 核心身份
    - 👤 用户
    - 🏗️ 项目
    - 💰 业务
    - 👥 人员与团队
    - 🎯 战略
    - 📌 关键决策
    - 💡 经验教训
    - 🔧 环境
    - 🌊 待办事项
  procedures_title: 做事方式
  procedures_sections:
    - 🎨 沟通偏好
    - 🔧 工具流程
    - 📝 格式偏好
    - ⚡ 捷径与惯例
  episode_sections: [时间线, 关键决策, 经验教训]
  archive_title: 归档
  notes: 备注
  pointer: "更多记忆保存在 {places}。回答不知道之前，请先到那里搜索。"
titles:
  dream: "🌙 第 {number} 次梦境"
  full: "🌙 第 {number} 次梦境：全面整理"
  quiet: 🌙 今夜无事，没有新内容要记。
  early: 还没到下一次整理的时候。
  welcome: 🌙 欢迎使用 autodream
  partial: ⏸ 提前停止，还有内容没处理完。
  failed: ❌ 本次整理失败。
headings:
  added: 新记住的
  revised: 已更新
  merged: 已合并
  moved: 已移动
  archived: 已归档
  before_after: 整理前 → 整理后
  insights: 发现
  stale: 尚未完成，最近也没提起
  undecided: 请你决定：做，还是放下？
  health: 健康度明细
  suggestions: 建议
  themes: 主题
  gaps: 待解的问题
  warnings: 警告
entry:
  open: "待办：{text}"
  done: "已完成：{text}"
  was: "原为：{text}"
  more: "……另有 {count} 项"
  raised: "{text}（已提起 {count} 次）"
reasons:
  superseded: 已被取代
  merged: 已并入其他条目
  retired: 不再适用
  faded: 很久没有提起
  expired: 已过期
  done: 已完成
  forgotten: 应你的要求
counts:
  added: "新增 {count}"
  revised: "更新 {count}"
  merged: "合并 {count}"
  archived: "归档 {count}"
  moved: "移动 {count}"
totals:
  entries: "记忆条目：{total}"
  growth: "记忆条目：{before} → {after}"
  logs: "已读日志：{read}"
  health: "健康度：{score}/100（{rating}）"
  streak: "已连续 {count} 天"
time:
  today: 今天
  days_ago: "{count} 天前"
milestones:
  dream_1: 这是你的第一次梦境！
  dream_7: 已经七次梦境了！
  dream_30: 已经三十次梦境了！
  entries: "你的记忆已达到 {mark} 条。"
week:
  title: "本周：{count} 次梦境"
  biggest: 最重要的记忆：
quiet:
  memory: "{age}记下的一件事："
  task: "仍未完成，上次提起：{age}"
first:
  logs: "找到 {count} 篇日志，从 {first} 到 {last}。"
  dormant: "有 {count} 条记忆超过 30 天没有提起。"
  no_logs: "{folder} 里还没有每日日志。等助手写下日志，每次梦境都会把其中重要的内容记住。"
  created: 已为你创建：
  would_create: 正式运行时会创建：
  schedule: "定时整理：{schedule}"
  install: "每晚自动整理：`autodream install`"
census:
  entries: "条目：{change}"
  decisions: "决策：{change}"
  lessons: "经验教训：{change}"
  procedures: "做事方式：{change}"
  tasks: "待办：{change}"
run:
  unchanged: 没有需要新增或修改的内容。
  dry: 试运行：没有写入任何内容。
  cause: "原因：{cause}"
  pending: "还有 {count} 篇日志未读。"
  resume: 再次运行即可从这里继续。
  retry: 下次运行时会重试。
  intact: 你的记忆完好无损。
  saved: 失败前已完成的部分已经保存。
  model: "模型：{model}"
  offline: 模型：offline（仅用规则，不产生费用）
  tokens: "Token：输入 {input}，输出 {output}"
  price: "{dollars} 美元"
  no_price: 价格未知
  undo: "撤销：`autodream undo`"
  invitation: 有记错或遗漏的吗？告诉你的助手就好。
undo:
  dream: "已撤销第 {number} 次梦境"
  command: "已撤销 `{command}`"
budget:
  chars: "{file} 超出容量：{size} 个字符，上限 {limit}。"
  lines: "{file} 超出容量：{size} 行，上限 {limit}。"
  loaded: 目前助手仍能完整加载。
  dropped: "OpenClaw 会丢掉中间的 {count} 个字符，助手看不到这些内容。"
  sections: "受影响的部分：{sections}"
  mend: "无损修复：`autodream run --mode full`"
  protected: 仅受保护的内容就已超出容量，而梦境不能移动它们。请取消部分置顶、缩短内容，或调高 maxChars 或 maxLines。
notices:
  removals: "归档的 {count} 条已逐条列在 {file}。"
  topics: "为了让 {file} 保持精简，{count} 条记忆放到了 {folder}，仍可搜索到。"
  refused: "安全规则拒绝了 {count} 处修改（{rules}）。"
  omitted: "略过了 {count} 个字符的日志内容，详见 `autodream omitted`。"
  too_old: "{count} 篇日志早于 lookbackDays，没有读取。"
  rescan: "之前的日志是在没有模型时读的。让当前模型重读：`autodream run --rescan`"
deep:
  promotion: "候选：暂存 {staged}，转入记忆 {promoted}"
  closest: "暂时没有达标的。最接近的是：{text}"
  skill: "有一份技能草稿待你审阅（未安装）：{file}"
  predictions: "{file} 中有 {count} 条预测。"
gates:
  score: "得分：{value}，需要 {needed}"
  mentions: "提及次数：{value}，需要 {needed}"
  topics: "不同话题数：{value}，需要 {needed}"
  limit: "超出单次上限：{value}，最多 {needed}"
insights:
  pattern: "“{text}”在 {count} 个不同的日子里被提到。"
  timing: "从日志中记住的内容有 {share}% 写于{weekday}。"
  gap: "“{section}”下的内容已有 {count} 天没有提起。"
  rising: "最近几次梦境中，健康度从 {before} 升到了 {after}。"
  falling: "最近几次梦境中，健康度从 {before} 降到了 {after}。"
  hub: "“{text}”与另外 {count} 条记忆相关。"
  largest: "内容最多的部分是“{section}”，共 {count} 条。"
metrics:
  freshness: 新鲜度
  coverage: 覆盖度
  coherence: 关联度
  efficiency: 精简度
  reachability: 连通度
ratings: {excellent: 优秀, good: 良好, fair: 一般, poor: 较差, critical: 危急}
suggestions:
  falling: 健康度已连续三次下降。看看记忆里有没有过时的内容。
  freshness: 大部分条目 30 天内没有提起。请确认它们是否仍然成立。
  coverage: 大部分章节两周没有变化。把新情况告诉你的助手吧。
  coherence: 有关联的条目很少。用模型做一次全面整理可以建立关联。
  efficiency: 主记忆文件太长。调低 maxLines，全面整理就会把细节移到主题文件。
  reachability: 条目之间彼此孤立。告诉助手你的项目和人之间有什么联系。
  episodes: 还没有项目的经历记录。用模型做一次全面整理可以把来龙去脉串起来。
  procedures: 还没有记录做事方式。告诉助手你喜欢怎么做事。
