const REQUIRED_FIELDS = ['name', 'street', 'city', 'country', 'email'];
const EU_MARKETS = new Set(['DE', 'ES', 'FR', 'IT', 'NL', 'PL']);

export function isComplete(address) {
  return REQUIRED_FIELDS.every((field) => address?.[field]);
}

export function isInEu(country) {
  return EU_MARKETS.has(country);
}
