// The two halves of an id such as `billing:REQ-001`.

export function scopeOf(id: string): string {
  return id.slice(0, id.lastIndexOf(':'));
}

/** The id as its own scope's files spell it. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf(':') + 1);
}
