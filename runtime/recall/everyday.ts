import { stem } from '../../grammars/words.js';

/** Words of any request to a programmer. They help to rank, but are no sign that a prompt is about the bank. */
const EVERYDAY = new Set(
  `add api app bug build call change check class code component create data error explain feature file find fix function
  get give go help implement issue java js json line list look make method module move name need new old one page problem
  project py refactor remove return run see set show src support take tell test thing time try ts tsx two type update use
  user using value way work write
  修改 修复 添加 增加 新增 实现 支持 功能 代码 文件 函数 方法 问题 项目 模块 页面 接口 数据 使用 用户 测试 重构 优化 更新 处理 逻辑
  检查 看看 解释 改成 改为 直接 返回 调用 显示 生成 时间`
    .split(/\s+/)
    .map(stem),
);

export function isEveryday(term: string): boolean {
  return EVERYDAY.has(term) || /^\d{1,3}$/.test(term);
}
