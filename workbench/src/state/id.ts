// Names things in a way that no other tab will repeat.

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
