export function assertOwner(user, order) {
  if (user.id !== order.customerId) throw new Error(`order ${order.id} belongs to another customer`);
}
