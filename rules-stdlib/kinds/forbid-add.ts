import { Query } from '../change/facts';
import { Side } from '../change/side';
import { TopicCode } from '../layout';
import { Rule } from '../rule';
import { findText } from '../search/text';
import { Kind } from './kind';

export const FORBID_ADD: Kind = { ask };

function ask(rule: Rule, side: Side): Query | null {
  return new Query(TopicCode.Text, findText(rule, side));
}
