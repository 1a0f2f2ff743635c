// Joins two sets of changes to the same settings.

type Tree = Record<string, unknown>;

function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null;
}

function keysOf(...trees: Tree[]): string[] {
  return [...new Set(trees.flatMap((tree) => Object.keys(tree)))];
}

/** Numbers may differ by `tolerance`. */
export function isSame(a: unknown, b: unknown, tolerance = 0): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= tolerance;
  if (a === b) return true;
  if (!isTree(a) || !isTree(b)) return false;
  return (
    Object.keys(a).every((key) => isSame(a[key], b[key], tolerance)) &&
    Object.keys(b).every((key) => Object.hasOwn(a, key) || b[key] === undefined)
  );
}

/** A vector is one value, and so is a list whose entries no longer line up. */
function canMergeWithin(versions: unknown[]): versions is [Tree, Tree, Tree] {
  const [first] = versions;
  if (!Array.isArray(first)) return versions.every(isTree);
  return isTree(first[0]) && versions.every((each) => Array.isArray(each) && each.length === first.length);
}

/** `onto`, with whatever changed from `before` to `after`. Where `onto` has changed that too, `after` wins. */
export function merge<T>(before: T, after: T, onto: T, tolerance = 0): T {
  if (isSame(before, after, tolerance) || isSame(after, onto, tolerance)) return onto;
  const versions = [before, after, onto];
  if (isSame(before, onto, tolerance) || !canMergeWithin(versions)) return after;
  const [from, to, target] = versions;
  const entries = keysOf(to, target).map((key) => [key, merge(from[key], to[key], target[key], tolerance)] as const);
  return (Array.isArray(after) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as T;
}
