import { isComplete, isInEu } from './address.js';

export function publish(product, market) {
  if (!isComplete(product.manufacturer)) throw new Error('制造商地址不完整');
  if (isInEu(market)) requireEuContact(product);
  return { ...product, markets: [...product.markets, market] };
}

function requireEuContact({ manufacturer, responsiblePerson }) {
  const contacts = [manufacturer, responsiblePerson].filter(isComplete);
  if (!contacts.some(({ country }) => isInEu(country))) throw new Error('缺少欧盟责任人地址');
}
