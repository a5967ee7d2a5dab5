/** Rounds half a cent to the even neighbour, as the payment gateway does. */
export function roundCents(amount) {
  const floor = Math.floor(amount);
  return amount - floor === 0.5 ? floor + (floor % 2) : Math.round(amount);
}
