language: ja
plurals: {}
thousands: ","
decimal: "."
separator: 、
weekdays: [月曜日, 火曜日, 水曜日, 木曜日, 金曜日, 土曜日, 日曜日]
heading_stems: {decision: [決定, 決断], lesson: [教訓, 学び]}
files:
  memory_title: 長期記憶
  last_updated: 最終更新
  memory_sections:
    - 🧠 アイデンティティ
    - 👤 ユーザー
    - 🏗️ プロジェクト
    - 💰 ビジネス
    - 👥 人とチーム
    - 🎯 戦略
    - 📌 主な決定
    - 💡 教訓
    - 🔧 環境
    - 🌊 未完了の事項
  procedures_title: 手順
  procedures_sections:
    - 🎨 やり取りの好み
    - 🔧 ツールの使い方
    - 📝 書式の好み
    - ⚡ 近道と定石
  episode_sections: [経緯, 主な決定, 教訓]
  archive_title: アーカイブ
  notes: メモ
  pointer: "ほかの記憶は {places} にあります。知らないと答える前に、そこを検索してください。"
titles:
  dream: "🌙 {number} 回目の夢"
  full: "🌙 {number} 回目の夢：全体の見直し"
  quiet: 🌙 静かな夜でした。新しく覚えることはありません。
  early: まだ次の夢の時間ではありません。
  welcome: 🌙 autodream へようこそ
  partial: ⏸ 途中で止まりました。未処理の分があります。
  failed: ❌ 記憶の整理に失敗しました。
headings:
  added: 覚えたこと
  revised: 更新
  merged: 統合
  moved: 移動
  archived: アーカイブ
  before_after: 整理前 → 整理後
  insights: 気づき
  stale: 未完了のまま、最近話に出ていないこと
  undecided: 進めますか、やめますか？
  health: 健全度の内訳
  suggestions: 提案
  themes: テーマ
  gaps: 未解決の疑問
  warnings: 警告
entry:
  open: "やること：{text}"
  done: "完了：{text}"
  was: "変更前：{text}"
  more: "…ほか {count} 件"
  raised: "{text}（{count} 回話に出ました）"
reasons:
  superseded: 置き換え済み
  merged: 別の項目に統合
  retired: もう当てはまらない
  faded: 長く言及なし
  expired: 期限切れ
  done: 完了
  forgotten: ご依頼による
counts:
  added: "追加 {count}"
  revised: "更新 {count}"
  merged: "統合 {count}"
  archived: "アーカイブ {count}"
  moved: "移動 {count}"
totals:
  entries: "項目数：{total}"
  growth: "項目数：{before} → {after}"
  logs: "読んだログ：{read}"
  health: "健全度：{score}/100（{rating}）"
  streak: "連続 {count} 日"
time:
  today: 今日
  days_ago: "{count} 日前"
milestones:
  dream_1: はじめての夢です！
  dream_7: 7 回目の夢になりました！
  dream_30: 30 回目の夢になりました！
  entries: "記憶が {mark} 件に達しました。"
week:
  title: "今週の夢：{count} 回"
  biggest: 特に大きな記憶：
quiet:
  memory: "記憶からひとつ（{age}の記録）："
  task: "未完了です（最後の言及は{age}）："
first:
  logs: "{first} から {last} までのログが {count} 件見つかりました。"
  dormant: "30 日を超えて話に出ていない項目が {count} 件あります。"
  no_logs: "{folder} にはまだ日々のログがありません。エージェントがログを書くと、夢のたびに大事なことを覚えていきます。"
  created: 用意したファイル：
  would_create: 実際に実行すると作られるファイル：
  schedule: "実行スケジュール：{schedule}"
  install: "毎晩実行するには：`autodream install`"
census:
  entries: "項目：{change}"
  decisions: "決定：{change}"
  lessons: "教訓：{change}"
  procedures: "手順：{change}"
  tasks: "未完了のタスク：{change}"
run:
  unchanged: 追加や変更の必要はありませんでした。
  dry: 試し実行のため、何も書き込んでいません。
  cause: "原因：{cause}"
  pending: "未読のログが {count} 件残っています。"
  resume: もう一度実行すると、続きから再開します。
  retry: 次回の実行でやり直します。
  intact: 記憶は無事です。
  saved: 失敗する前に終わった分は保存されています。
  model: "モデル：{model}"
  offline: モデル：offline（ルールのみ、費用なし）
  tokens: "トークン：入力 {input}、出力 {output}"
  price: "{dollars} ドル"
  no_price: 料金は不明
  undo: "元に戻すには：`autodream undo`"
  invitation: 間違いや抜けがあれば、エージェントに伝えてください。
undo:
  dream: "{number} 回目の夢を取り消しました"
  command: "`{command}` を取り消しました"
budget:
  chars: "{file} が上限を超えています：{size} 文字（上限 {limit}）。"
  lines: "{file} が上限を超えています：{size} 行（上限 {limit}）。"
  loaded: 今のところ、エージェントは全文を読み込めています。
  dropped: "OpenClaw が中ほどの {count} 文字を省くため、エージェントには見えません。"
  sections: "影響する見出し：{sections}"
  mend: "何も失わずに直すには：`autodream run --mode full`"
  protected: 保護された文章だけで上限を超えており、夢では動かせません。ピンを外すか短くするか、maxChars または maxLines を増やしてください。
notices:
  removals: "アーカイブした {count} 件の一覧は {file} にあります。"
  topics: "{file} を小さく保つため、{count} 件を {folder} に置きました。検索すれば見つかります。"
  refused: "安全ルールにより {count} 件の編集を拒否しました（{rules}）。"
  omitted: "ログのうち {count} 文字を除外しました。一覧は `autodream omitted` で見られます。"
  too_old: "lookbackDays より古いログ {count} 件は読んでいません。"
  rescan: "以前のログはモデルなしで読みました。このモデルで読み直すには：`autodream run --rescan`"
deep:
  promotion: "候補：保留 {staged}、採用 {promoted}"
  closest: "基準に届いたものはまだありません。最も近いもの：{text}"
  skill: "確認待ちのスキルの下書き（未インストール）：{file}"
  predictions: "{file} に予測が {count} 件あります。"
gates:
  score: "スコア：{value}（必要：{needed}）"
  mentions: "言及回数：{value}（必要：{needed}）"
  topics: "話題の数：{value}（必要：{needed}）"
  limit: "1 回の上限を超過：{value}（最大：{needed}）"
insights:
  pattern: "「{text}」が話に出た日は {count} 日あります。"
  timing: "ログから覚えたことの {share}% は{weekday}に書かれています。"
  gap: "「{section}」の内容は {count} 日間話に出ていません。"
  rising: "最近の夢で、健全度が {before} から {after} に上がりました。"
  falling: "最近の夢で、健全度が {before} から {after} に下がりました。"
  hub: "「{text}」はほかの {count} 件とつながっています。"
  largest: "いちばん大きい見出しは「{section}」で、{count} 件あります。"
metrics:
  freshness: 鮮度
  coverage: 網羅性
  coherence: 関連性
  efficiency: 簡潔さ
  reachability: つながり
ratings: {excellent: 優秀, good: 良好, fair: 普通, poor: 低調, critical: 危険}
suggestions:
  falling: 健全度が 3 回続けて下がりました。古くなった記憶がないか見てみてください。
  freshness: 大半の項目が 30 日間話に出ていません。今も正しいか確認してください。
  coverage: 大半の見出しが 2 週間変わっていません。近況をエージェントに伝えてください。
  coherence: 関連づけられた項目がわずかです。モデルで全体を見直すと関連づけられます。
  efficiency: メインの記憶ファイルが長くなっています。maxLines を下げると、全体の見直しで詳細がトピックファイルに移ります。
  reachability: 項目どうしが孤立しています。プロジェクトや人のつながりをエージェントに伝えてください。
  episodes: エピソードがまだありません。モデルで全体を見直すと、プロジェクトの経緯をまとめられます。
  procedures: 手順がまだありません。好みのやり方をエージェントに伝えてください。
