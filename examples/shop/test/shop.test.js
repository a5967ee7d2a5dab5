import assert from 'node:assert/strict';
import { test } from 'node:test';
import { refund } from '../src/billing/refund.js';
import { publish } from '../src/compliance/listing.js';
import { masked } from '../src/log.js';

const order = { id: 'o1', customerId: 'c1', paidCents: 101, refundedCents: 0 };
const manufacturer = { name: 'Lamp Works', street: '1 Mill Road', city: 'Ningbo', country: 'CN', email: 'a@b.example' };
const lamp = { manufacturer, markets: [] };

test('a card number is masked', () => assert.equal(masked('paid by 4111111111111111'), 'paid by [card]'));

test('a stranger cannot refund', () => assert.throws(() => refund({ id: 'c2' }, order, 1), /another customer/));

test('half a cent goes to even', () => assert.equal(refund({ id: 'c1' }, order, 0.5).refundedCents, 50));

test('an address must be complete', () => {
  assert.throws(() => publish({ ...lamp, manufacturer: { ...manufacturer, city: '' } }, 'US'), /不完整/);
});

test('the EU needs a contact', () => assert.throws(() => publish(lamp, 'DE'), /欧盟责任人/));
