import { RuleKind } from '../layout';
import { Rule } from '../rule';
import { FORBID_ADD } from './forbid-add';
import { FORBID_CALL } from './forbid-call';
import { FORBID_PATH } from './forbid-path';
import { IGNORE } from './ignore';
import { Kind } from './kind';
import { NO_DELETE } from './no-delete';
import { NO_NEGATE } from './no-negate';

const KINDS = new Map<RuleKind, Kind>()
  .set(RuleKind.Ignore, IGNORE)
  .set(RuleKind.NoDelete, NO_DELETE)
  .set(RuleKind.ForbidAdd, FORBID_ADD)
  .set(RuleKind.ForbidPath, FORBID_PATH)
  .set(RuleKind.ForbidCall, FORBID_CALL)
  .set(RuleKind.NoNegate, NO_NEGATE);

export function kindOf(rule: Rule): Kind {
  return KINDS.get(rule.kind);
}
