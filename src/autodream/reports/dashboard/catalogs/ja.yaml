tabs: {overview: 概要, entries: 項目, graph: 関連, dreams: 夢}
noscript: このページには JavaScript が必要です。ネットワークからは何も読み込みません。
theme: ライトとダークを切り替える
footer: "{when} 時点。夢を見るたびに更新されます。"
more: さらに表示（{n}）
all: "{n} 件すべてを見る"
close: 閉じる

emptyTitle: まだ記憶はありません
emptyText: 夢はエージェントの日々のログを読み、大切なことを残します。最初の夢のあと、覚えている内容とその出典がここに表示されます。
emptyRun: 今すぐ夢を見る
emptyInstall: 毎晩夢を見る

headline: エージェントの記憶は {n} 件
lastDream: 前回の夢：{when}
noDreams: 夢の記録はまだありません。
noChange: 項目の変更なし
signalFits: "{file} は全文が読み込まれます"
signalTight: "{file} が予算を超えています"
signalDropped: 読み込み時に {n} 件が欠落します
signalStale: 停滞中のタスク {n} 件
signalFading: "{days} 日以内に {n} 件を忘れます"

load: エージェントが読み込む内容
loadSize: 読み込み上限に対して · {file} は {chars} / {cap} 文字
loadBudget: 予算：{n} 文字
loadCut: ホストが省く文字数：{n}
loadOver: ホストはファイルの先頭と末尾を残し、中間を省きます。空きを作るには：
loadTight: まだ全文が読み込まれますが、予算を超えています。空きを作るには：
preamble: ファイルの冒頭

health: 健全度
metricHints:
  freshness: 30 日以内に言及
  coverage: 14 日以内に更新された節
  coherence: 関連のある項目
  efficiency: ファイルの短さ
  reachability: 全体のつながり
noTrend: 推移は 2 日目から表示されます。
growth: 増加
growthRecent: 直近 {days} 日間の増減
importance: 重要度
importanceHint: 重要度ごとの項目数。言及されると上がり、時間とともに下がります。
fading: 次に忘れるもの
fadingHint: 再び言及されなければアーカイブされます。
noFading: 忘れる予定のものはありません。
stale: 停滞中のタスク
staleHint: 未完了のまま、長く言及されていません。
noStale: 停滞しているタスクはありません。
insights: 気づき
noInsights: 気づきはまだありません。
suggestions: 提案

search: 記憶を検索
show: 表示
place: 節またはファイル
sort: 並び順
everywhere: すべての節
count: "{n} 件"
noMatch: 該当する項目はありません。
filters: {live: 記憶中, protected: 保護対象, tasks: 未完了のタスク, stale: 停滞中のタスク, fading: 忘れる予定, dropped: 欠落, archived: アーカイブ}
orders: {recent: 新しい順, importance: 重要な順, fading: 忘れる日が近い順, file: ファイルの順}
kinds: {vital: 最重要, rule: ルール, standing: 恒常, decision: 決定, lesson: 教訓, fact: 事実, task: タスク, plan: 予定, workaround: 回避策, debugging: デバッグ, episode: エピソード}
marks: {PERMANENT: 永久, PIN: ピン留め, HIGH: 高優先度}
changes: {added: 追加, revised: 更新, merged: 統合, archived: アーカイブ, moved: 移動}
reasons: {superseded: 置き換え, merged: 統合, retired: 廃止, faded: 風化, expired: 期限切れ, done: 完了}
mentions: 言及回数
created: 記憶した日
seen: 最後の言及
fades: 忘れる日
sources: 出典
noSources: 手書きまたはインポートされた項目のため、ログの引用はありません。
noQuote: この行は表示できません。
history: 履歴
related: 関連する項目
inGraph: グラフで見る

noRelations: 関連づけられた項目はまだありません。フルの夢が項目を結びつけます：
graphCount: "{total} 件中 {n} 件に関連あり"
graphPart: "{n} 件を表示"
graphHint: 項目を指すと内容を、選ぶと出典を表示します。
elsewhere: その他のファイル
hubs: 関連の多い項目

dream: "{n} 回目の夢"
actions: {dream: 夢, import: インポート, migrate: 移行, restore: 復元, forget: 忘却}
undone: 取り消し済み
refusals: 拒否
tokens: トークン
cost: 費用
noPrice: 価格不明
abridged: 差分の全体：
