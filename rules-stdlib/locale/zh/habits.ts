// Drafting clauses: `mine`, `reflect`, and the drafts at Stop.

export const HABITS = {
  'read {done} of {total} files': '已读取 {done}/{total} 个文件',
  'testing {count} candidate {count:rule|rules}': '正在验证 {count} 条候选规则',
  'looking for exceptions': '正在查找例外',
  'it took over {seconds} s': '耗时超过了 {seconds} 秒',
  'there is too much code to follow calls in time, so these habits are drafted as rules that read one file':
    '代码量太大，来不及跟踪调用，因此这些惯例会写成只读单个文件的规则',
  'calls were not followed, so only habits that show within one file are drafted: {cause}':
    '没有跟踪调用，因此只起草在单个文件内就能看出的惯例：{cause}',
  'the habits that show within one file could not be judged: {cause}': '无法检查单个文件内的惯例：{cause}',
  '`{rule}` is left out, since no example could be made for it': '无法为 `{rule}` 生成示例，因此没有列出它',
  '{count} of the last commits passed a limit, and are not counted': '最近的提交中有 {count} 个超出了限制，没有计入',
  'this is not a git repository, so there are no habits, fix commits or hotspots to read':
    '这里不是 git 仓库，因此没有可供分析的惯例、修复提交和热点文件',
  '{path} was not read: save it as UTF-8': '没有读取 {path}：请把它保存为 UTF-8',
  '{path} was not read: it is over 512 KiB': '没有读取 {path}：它超过了 512 KiB',

  'adopted {id} as {clause}, and froze {count} {count:finding|findings}':
    '已把 {id} 采纳为 {clause}，并冻结了 {count} 处问题',
  'there is no draft {id}': '没有草稿 {id}',
  'give the id of a habit that `reqbank mine` lists': '请给出 `reqbank mine` 列出的某条惯例的 id',
  '{path} is not one clause with an assertion': '{path} 必须恰好包含一条带断言的条款',
  'correct it, or delete it and run `reqbank mine` again': '请改正它，或删除后重新运行 `reqbank mine`',
  'the bank has this rule already, as {id}': '规则库里已经有这条规则：{id}',
  'edit that clause instead': '请直接修改那条条款',
  'the example "{title}" fails': '示例“{title}”没有通过',
  'correct it in {path}': '请在 {path} 中改正',

  'could not read the transcript {path} ({cause})': '无法读取会话记录 {path}（{cause}）',
  'give the path of a file': '请给出一个文件的路径',
  '{path} is not a transcript': '{path} 不是会话记录',
  'give the JSON file that Claude Code, Codex or Gemini CLI keeps':
    '请给出 Claude Code、Codex 或 Gemini CLI 保存的 JSON 文件',
  'the model drafted nothing: {error}': '模型没有给出草稿：{error}',
  'there are new drafts for you to look over in {paths}': '{paths} 中有新草稿，请查看',
};
