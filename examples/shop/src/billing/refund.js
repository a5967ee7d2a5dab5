import { log } from '../log.js';
import { assertOwner } from './access.js';
import { roundCents } from './money.js';

export function refund(user, order, share) {
  assertOwner(user, order);
  const cents = roundCents(order.paidCents * share);
  if (order.refundedCents + cents > order.paidCents) throw new Error('the refund exceeds what was paid');
  log.info(`refunded ${cents} cents of order ${order.id}`);
  return { ...order, refundedCents: order.refundedCents + cents };
}
