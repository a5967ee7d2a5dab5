// Installing, examining and updating a project's copy.

export const INSTALL = {
  'this copy of reqbank is not as it was installed: {files}': '这份 reqbank 副本与安装时不一致：{files}',
  'restore {folder} from git, or run init from the reqbank package':
    '请用 git 恢复 {folder}，或从 reqbank 安装包运行 init',
  'this is reqbank {version}, and the project uses {installed}':
    '当前运行的是 reqbank {version}，而项目使用的是 {installed}',
  "run the project's own copy: `node {program} init`; to go back to {version}, uninstall first":
    '请运行项目自带的副本：`node {program} init`；如需回退到 {version}，请先卸载',
  "{folder}/ still holds files that are not reqbank's": '{folder}/ 中还留有不属于 reqbank 的文件',
  '{path} was written by a newer reqbank': '{path} 由更新版本的 reqbank 写入',
  "run the project's own copy": '请运行项目自带的副本',
  'reqbank is not installed in this project, so only its commands enforce the bank':
    '本项目未安装 reqbank，只有手动运行它的命令时规则库才会生效',
  'run `reqbank init`': '请运行 `reqbank init`',
  'run `reqbank init --agents NAME`': '请运行 `reqbank init --agents NAME`',
  "no client's settings start reqbank": '没有任何客户端的设置会启动 reqbank',
  'hooks are registered, and {folder}/VERSION is missing or damaged': '钩子已注册，但 {folder}/VERSION 缺失或已损坏',
  '{folder}/ says both {installed} and {listed}': '{folder}/ 中的版本号不一致：{installed} 和 {listed}',
  "run the project's own copy: `node {program} doctor`": '请运行项目自带的副本：`node {program} doctor`',
  'run `reqbank init` to bring the project to {version}': '请运行 `reqbank init`，把项目升级到 {version}',
  'the project uses {installed}, and {compiled} compiled {file}':
    '项目使用的是 {installed}，而 {file} 由 {compiled} 编译',
  'run `reqbank compile`': '请运行 `reqbank compile`',
  'commits in this clone are not gated': '这个克隆中的提交不经过门禁',
  'the rules on commit messages are not checked when you commit': '提交时不会检查针对提交说明的规则',
  'it runs the gate': '会运行门禁',
  'the hook is not executable, so git skips it': '钩子没有可执行权限，git 会跳过它',
  'run `chmod +x` on it': '请对它运行 `chmod +x`',
  'run `reqbank init --gate`': '请运行 `reqbank init --gate`',
  'fix that file, then run `reqbank init --agents {name}`': '请修正该文件，再运行 `reqbank init --agents {name}`',
  '{path} is not as init writes it': '{path} 与 init 写入的内容不一致',
  'it asks tools to run the gate, and has no hooks': '只要求工具自行运行门禁，没有钩子',
  'each hook is registered once and starts, and a sample edit was denied':
    '每个钩子都只注册了一次且能启动，试探性的违规编辑已被拒绝',
  'run `reqbank init --agents {name}`': '请运行 `reqbank init --agents {name}`',
  'its hooks run the .harness/ of any repository that you open': '你打开任何仓库，它的钩子都会运行其中的 .harness/',
  'its hooks do not run in this clone': '它的钩子不会在这个克隆中运行',
  '{event} runs a script of your own with reqbank in it, so it was not tried':
    '{event} 运行的是你自己的脚本（其中调用了 reqbank），因此没有试运行',
  'give reqbank an entry of its own': '请为 reqbank 单独配置一项',
  'is not registered': '未注册',
  'keep it in only one of {places}': '请只在 {places} 中的一处保留它',
  'is registered {count} times': '注册了 {count} 次',
  'is not called for {tools}': '不会在使用 {tools} 时被调用',
  'it has called its hooks': '已调用过钩子',
  'it has not called a hook in this clone': '尚未在这个克隆中调用过钩子',
  'git {command} failed: {reason}': 'git {command} 失败：{reason}',
  'install git, and put it on the PATH': '请安装 git，并把它加入 PATH',
  'see that git and Node 20.19 or later are on the PATH, then install reqbank again':
    '请确认 PATH 中有 git 和 Node 20.19 或更高版本，然后重新安装 reqbank',
  installation: '安装',
  versions: '版本',
  hooks: '钩子',
  bank: '规则库',
  repository: '仓库',
  'hook {name}': '钩子 {name}',
  'starts a conversation': '开始一个会话',
  'recalls the clause for a prompt': '为提示词召回条款',
  'denies a violating edit': '拒绝违规的编辑',
  'finds one that has landed': '发现已写入的违规编辑',
  'blocks the end of that turn': '阻止该轮对话结束',
  'installs, and compiles a bank': '完成安装并编译规则库',
  "passes, in the project's own copy": '用项目自带的副本通过检查',
  'lets a sound commit through': '放行合规的提交',
  'finds the clause for a task': '为任务找到条款',
  'fails a violation': '判定违规改动不通过',
  'refuses it': '拒绝提交该改动',
  'passes the fixed code': '放行修正后的代码',
  'runs the test case': '运行测试用例',
  'shows the clause as verified': '显示条款已验证',
  'expected that it {expected}, but {outcome}': '本应{expected}，但{outcome}',
  'did not deny a sample edit': '没有拒绝试探性的违规编辑',
  'did not block a sample violation': '没有拦截试探性的违规改动',
  'did not handle a sample event': '没有处理试探性的事件',
  'did not find the sample clause': '没有找到试探用的条款',
  'a hook manager may write {path} again; add `{command}` to its configuration':
    '钩子管理器可能会重写 {path}；请把 `{command}` 加入它的配置',
  '{path} {problem}, so it was left as it is': '{path} {problem}，因此未作改动',
  '{path} already runs the gate in its own way, and was left as it is': '{path} 已按自己的方式运行门禁，未作改动',
  'git skips {path}: chmod +x it': 'git 会跳过 {path}：请对它运行 chmod +x',
  '{path} runs the gate in its own way; take that out by hand': '{path} 按自己的方式运行门禁；请手动移除',
  '{path} has lines of yours, so it was kept; merge {snippet} into it':
    '{path} 中有你写的内容，因此保留未动；请把 {snippet} 合并进去',
  '{path} was replaced; copy any steps of your own from {backup}, then delete that':
    '{path} 已被替换；请从 {backup} 中复制你自己的步骤，然后删除该备份',
  'has a "{key}" that is not written as a block': '中的“{key}”不是块格式',
  'is not YAML that reqbank can add to (line {line})': '不是 reqbank 能追加内容的 YAML（第 {line} 行）',
  "{key} in git's local configuration": 'git 本地配置中的 {key}',
  'git still tracks the bundle; run `git rm --cached {path}`': 'git 仍在跟踪规则包；请运行 `git rm --cached {path}`',
  'git ignores {path}, so a clone will lack it; `{command}` says why':
    'git 忽略了 {path}，克隆中将缺少它；运行 `{command}` 可查看原因',
  'name a package that ships one with `--from PACKAGE`, or build one with `tree-sitter build --wasm` and give `--from FILE.wasm`':
    '请用 `--from PACKAGE` 指定一个附带语法包的 npm 包，或用 `tree-sitter build --wasm` 构建后传入 `--from FILE.wasm`',
  'found no grammar for {name}: {reasons}': '没有找到 {name} 的语法包：{reasons}',
  '"{text}" is neither a package nor a .wasm file': '“{text}”既不是 npm 包，也不是 .wasm 文件',
  'give PACKAGE[@version] or FILE.wasm': '请传入 PACKAGE[@version] 或 FILE.wasm',
  'there is no {path}': '{path} 不存在',
  '{path} is not Brotli data': '{path} 不是 Brotli 数据',
  '{from} ships no .wasm file': '{from} 不含 .wasm 文件',
  '{from} has only {names}': '{from} 中只有 {names}',
  'GitHub: create the label {label}, and make the two jobs required checks':
    'GitHub：请创建标签 {label}，并把这两个作业设为必需的检查',
  "have your client start `node {program} serve` in the project's root":
    '请让客户端在项目根目录启动 `node {program} serve`',
  'approve the server named reqbank when a client asks': '客户端询问时，请批准名为 reqbank 的服务器',
  '{title}: run `reqbank init --agents {name}`': '{title}：请运行 `reqbank init --agents {name}`',
  '{title} has new hooks: {advice}': '{title} 的钩子有更新：{advice}',
  "{title}'s hooks in {path} serve all your projects, and do nothing in this one now; `reqbank uninstall --agents {name}` removes them":
    '{path} 中 {title} 的钩子供你的所有项目共用，现在对本项目已不起作用；运行 `reqbank uninstall --agents {name}` 可移除它们',
  'rename the folder': '请重命名该目录',
  '{title} keeps its hooks in your home folder, so it needs `--agents {name}`':
    '{title} 的钩子保存在你的主目录中，因此需要显式传入 `--agents {name}`',
  'found no coding agent in {root}': '在 {root} 中没有发现编码智能体',
  "the registry's answer about {title} cannot be read": '无法解析 npm 源对 {title} 的响应',
  'check the network, and the registry that `npm config get registry` names':
    '请检查网络，以及 `npm config get registry` 给出的 npm 源',
  'could not download {title}: {reason}': '无法下载 {title}：{reason}',
  '{title} has no digest to verify it by': '{title} 没有可供校验的摘要',
  'take it from a source that gives one': '请改用提供摘要的来源',
  'try again; if it fails again, do not trust that source': '请重试；如果再次失败，不要信任该来源',
  '{title} fails its integrity check: it is not what was published': '{title} 未通过完整性校验：与发布的内容不一致',
  '{title} is not a whole .tgz file': '{title} 不是完整的 .tgz 文件',
  'check the address, and try again': '请检查地址后重试',
  'it only asks a tool to run the gate; `init --gate` enforces the bank at commit and in CI':
    '它只是要求工具自行运行门禁；`init --gate` 才会在提交时和 CI 中强制执行规则库',
  '"{name}" is not an agent that reqbank knows': 'reqbank 不认识智能体“{name}”',
  'the list of agents is empty': '智能体列表为空',
  'give --agents one or more of: {names}': '请给 --agents 传入以下一项或多项：{names}',
  'is not valid TOML (line {line})': '不是有效的 TOML（第 {line} 行）',
  'sets "{key}" to {value}, so no hook runs until that is changed':
    '把“{key}”设成了 {value}，改掉之前任何钩子都不会运行',
  'has comments, which the client may refuse to read': '含有注释，客户端可能拒绝读取',
  'is not valid JSON (line {line}: {reason})': '不是有效的 JSON（第 {line} 行：{reason}）',
  'does not hold a JSON object': '的内容不是 JSON 对象',
  'has an "mcp_servers" that is not made of tables': '中的“mcp_servers”不是由表组成的',
  'has a server of reqbank that cannot be told from the lines around it': '中 reqbank 的服务器配置无法与周围的行区分开',
  'has a server named {name} that init did not write': '中已有名为 {name} 的服务器，但不是 init 写入的',
  'cannot be opened ({reason})': '无法打开（{reason}）',
  '{path} starts reqbank from a command line of your own, which was left as it is':
    '{path} 通过你自己的命令行启动 reqbank，该命令行未作改动',
  '{path} starts reqbank from a command line of your own; take it out by hand':
    '{path} 通过你自己的命令行启动 reqbank；请手动移除',
  '{path} {problem}; take reqbank out by hand': '{path} {problem}；请手动移除 reqbank',
  'is a plugin that init did not write': '是一个插件，但不是 init 写入的',
  'has a "hooks" that is not made of [[hooks]] tables': '中的“hooks”不是由 [[hooks]] 表组成的',
  'has hooks of reqbank that cannot be told from the lines around them': '中 reqbank 的钩子无法与周围的行区分开',
  'run this inside a repository, or create one with `git init`': '请在 git 仓库中运行，或先用 `git init` 创建仓库',
  'this sparse checkout leaves out {path}': '当前的稀疏检出不包含 {path}',
  'run `{command}`': '请运行 `{command}`',
  'restore .harness/ from git, or run `reqbank init` from the reqbank package':
    '请用 git 恢复 .harness/，或从 reqbank 安装包运行 `reqbank init`',
  "start a new session in the project's root and trust the folder; started in a subfolder, it loads no hooks":
    '请在项目根目录开始新会话，并信任该目录；从子目录启动时不会加载钩子',
  'trust the project, then approve each hook in /hooks; it silently skips a new or changed hook until you do':
    '请信任该项目，再到 /hooks 中逐个批准钩子；批准之前，新增或有变动的钩子会被静默跳过',
  'trust the folder, in the CLI and in VS Code': '请在命令行和 VS Code 中都信任该目录',
  "open the project's root as a trusted workspace": '请把项目根目录作为受信任的工作区打开',
  "start it in the project's root and trust the folder; started in a subfolder, it loads no hooks":
    '请在项目根目录启动，并信任该目录；从子目录启动时不会加载钩子',
  'run /hooks-trust, or start it with --trust; it silently skips the hooks until you do':
    '请运行 /hooks-trust，或带 --trust 启动；在此之前钩子会被静默跳过',
  'restart it. Its hooks run only in the clones where you have run `reqbank init --agents kimi`':
    '请重启它。它的钩子只在运行过 `reqbank init --agents kimi` 的克隆中生效',
  'restart it, so that it loads the plugin': '请重启它，以便加载插件',
  "start it in the project's root and trust the folder": '请在项目根目录启动，并信任该目录',
  'run `zcode hooks trust`, and again whenever a hook changes':
    '请运行 `zcode hooks trust`，此后钩子每次变动都要再运行一次',
  '{url} at {ref}': '{url} 的 {ref}',
  '"{ref}" is not a ref': '“{ref}”不是有效的 git 引用',
  'name a branch, tag or commit': '请指定分支、标签或提交',
  'could not fetch {place}: {reason}': '无法拉取 {place}：{reason}',
  'check the address, the ref and your access to the repository': '请检查地址、引用以及你对该仓库的访问权限',
  '{root} has no copy of reqbank to update': '{root} 中没有可更新的 reqbank 副本',
  'to go back on purpose, name the release with `--git REF` or HARNESS_KIT_URL':
    '如果确实要回退，请用 `--git REF` 或 HARNESS_KIT_URL 指定版本',
  "{title} is {version}, which is older than the project's {from}":
    '{title} 的版本是 {version}，比项目当前的 {from} 更旧',
  'fetching {title}': '正在获取 {title}',
  'building it: {command}': '正在构建：{command}',
  'install a newer reqbank and run its `reqbank init` here, or {alternative}':
    '请安装更新的 reqbank，并在这里运行它的 `reqbank init`；或者{alternative}',
  'it is not known where this copy of reqbank came from': '无法得知这份 reqbank 副本的来源',
  'set HARNESS_KIT_URL to the repository, or leave --git out': '请把 HARNESS_KIT_URL 设为仓库地址，或去掉 --git',
  'the source of this copy of reqbank is a package, not a git repository':
    '这份 reqbank 副本来自安装包，而不是 git 仓库',
  'fix what is reported above, or name another release': '请修正上面报告的问题，或指定另一个版本',
  'version {latest} is out, and this project has {installed}; run `node .harness/bin/harness.mjs update`':
    '新版本 {latest} 已发布，本项目使用的是 {installed}；请运行 `node .harness/bin/harness.mjs update`',
  'set HARNESS_KIT_URL to a git URL, to the URL or path of a .tgz, or to npm:PACKAGE in your own registry':
    '把 HARNESS_KIT_URL 设为 git 地址、.tgz 的地址或路径，或你自己 npm 源中的 npm:PACKAGE',
  'HARNESS_KIT_URL names no source': 'HARNESS_KIT_URL 没有指向任何来源',
  'use https, or add its digest to the address: `…tgz#sha512-BASE64`':
    '请使用 https，或在地址后附上摘要：`…tgz#sha512-BASE64`',
  'nothing would vouch for what {title} sends': '无法验证 {title} 返回的内容是否可信',
  'the server answered {status}': '服务器返回了 {status}',
  'check the address and the network': '请检查地址和网络',
  'its package.json does not describe {program} at version 1 or later':
    '它的 package.json 没有声明版本 1 及以上的 {program}',
  'it has no {path}': '其中没有 {path}',
  'could not build {title}: `{command}` failed\n{reason}': '无法构建 {title}：`{command}` 失败\n{reason}',
  'fix what it reports, or name another ref with `--git REF`': '请修正它报告的问题，或用 `--git REF` 指定另一个引用',
  '{title} is not this product: {reason}': '{title} 不是本产品：{reason}',
  'this command, {folder}/ and {file} are {installed}': '当前命令、{folder}/ 和 {file} 都是 {installed}',
  'this command and {folder}/ are {installed}': '当前命令和 {folder}/ 都是 {installed}',
  'see that `node` on the PATH is 20.19 or later; then {remedy}':
    '请确认 PATH 中的 `node` 是 20.19 或更高版本。如果仍有问题，{remedy}',
  'it did not finish': '进程没有正常结束',
  'it exited with {status}': '进程以退出码 {status} 结束',
  '{ending}, and said {words}': '{ending}，输出为 {words}',
  '{ending}, and said nothing': '{ending}，没有任何输出',
  "git's hooks are in {folder}, outside this repository, so commit messages are not gated yet; add `{command}` to the commit-msg hook there, or set core.hooksPath for this repository":
    'git 的钩子位于本仓库之外的 {folder}，因此提交说明尚未经过门禁；请把 `{command}` 加入那里的 commit-msg 钩子，或为本仓库设置 core.hooksPath',
  "git's hooks are in {folder}, outside this repository, so commits are not gated yet; add `{command}` to the pre-commit hook there, or set core.hooksPath for this repository":
    'git 的钩子位于本仓库之外的 {folder}，因此提交尚未经过门禁；请把 `{command}` 加入那里的 pre-commit 钩子，或为本仓库设置 core.hooksPath',
  "{name}'s commit-msg hook is not set up in this clone, so git's own hook runs the gate until it is":
    '这个克隆尚未启用 {name} 的 commit-msg 钩子，启用之前由 git 自己的钩子运行门禁',
  "{name} is not set up in this clone, so git's own hook runs the gate until it is":
    '这个克隆尚未启用 {name}，启用之前由 git 自己的钩子运行门禁',
  '{path} may go by its own file name, which has changed; check that it still does its work':
    '{path} 可能依赖自己的文件名，而文件名已经改变；请确认它仍然正常工作',
  '{path} is now {name}, and the new hook calls it': '{path} 已改名为 {name}，由新的钩子调用',
  'the registry has no {title}': 'npm 源中没有 {title}',
  '{folder} has a control character or {opener} in it': '{folder} 中含有控制字符或 {opener}',
  'has a "{key}" that is not an object': '中的“{key}”不是对象',
  'has a "{key}" that is not a list': '中的“{key}”不是列表',
  '{path} {problem}, so {title} has no MCP server yet; fix it and run init again, or merge {snippet} into it':
    '{path} {problem}，因此尚未给 {title} 注册 MCP 服务器；请修正后重新运行 init，或把 {snippet} 合并进去',
  '{path} {problem}, so {title} has no hooks yet; fix it and run init again, or merge {snippet} into it':
    '{path} {problem}，因此尚未给 {title} 注册钩子；请修正后重新运行 init，或把 {snippet} 合并进去',
  '{title} does not start': '{title} 无法启动',
  '{title} could not install itself': '{title} 未能完成安装',
};
