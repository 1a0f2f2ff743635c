// `workbench` in the browser's console: the project, and the live objects of the view that is showing.
import { pairs } from "../scene/pairs";
import { project, weapon } from "../state/project";

const handle: Record<string, unknown> = { project, weapon, pairs };
Object.assign(globalThis, { workbench: handle });

/** Returns a function that takes it away again. */
export function expose(name: string, value: unknown): () => void {
  handle[name] = value;
  return () => (handle[name] = undefined);
}
