import { Query } from '../change/facts';
import { Side } from '../change/side';
import { Tally } from '../judge/occurrence';
import { TopicCode } from '../layout';
import { findText } from '../search/text';
import { Kind } from './kind';

export const FORBID_ADD: Kind = { ask };

function ask(tally: Tally, side: Side): Query[] {
  return [new Query(TopicCode.Text, findText(tally.rule.pattern, side))];
}
