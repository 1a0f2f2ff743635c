// Finds the file that a model or a weapon names, among those that came with it.

/** Of a path or a URI, in lower case, since such files mostly come from systems that ignore case. */
export function partsOf(address: string): string[] {
  let decoded = address;
  try {
    decoded = decodeURIComponent(address);
  } catch {
    // It has a plain percent sign.
  }
  return decoded
    .normalize()
    .toLowerCase()
    .split(/[/\\]/)
    .filter((part) => part !== "" && part !== ".");
}

export function hasSameName(a: string, b: string): boolean {
  return partsOf(a).at(-1) === partsOf(b).at(-1);
}

function countShared(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((part, at) => part !== b[at]);
  return differs < 0 ? a.length : differs;
}

/** Whether `address`, in the file at `from`, leads to `path`. */
export function leadsTo(address: string, from: string, path: string): boolean {
  const parts = partsOf(from).slice(0, -1);
  for (const part of partsOf(address)) {
    if (part === "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/") === partsOf(path).join("/");
}

/**
 * The one of `paths` that `address` leads to. Files are often moved, and exporters write paths of their own machines, so
 * failing that it is one of the same name: the one whose folders end most alike, and then the nearest.
 */
export function findPath(address: string, from: string, paths: readonly string[]): string | undefined {
  const namesakes = paths.filter((path) => hasSameName(path, address));
  const likeness = (path: string): number => countShared(partsOf(path).reverse(), partsOf(address).reverse());
  const nearness = (path: string): number => countShared(partsOf(path), partsOf(from));
  return (
    namesakes.find((path) => leadsTo(address, from, path)) ??
    namesakes.sort((a, b) => likeness(b) - likeness(a) || nearness(b) - nearness(a))[0]
  );
}
