const CARD_NUMBER = /\b\d{13,19}\b/g;

export function masked(text) {
  return text.replace(CARD_NUMBER, '[card]');
}

export const log = {
  info: (text) => process.stderr.write(`${masked(text)}\n`),
};
