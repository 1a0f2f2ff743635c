// Debug shapes: what the weapon solver is doing, as points, lines and arcs for the game to draw.
import type { Arena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, readStrings } from "./memory.js";
import { arrayOf, entryOf, retire } from "./struct.js";

/** Room for shapes, which grows to fit. */
export class DebugShapes {
  #shapes: readonly C.DebugShape[] = [];

  constructor(private readonly arena: Arena) {}

  /** `draw` is one of the core's calls, which returns how many shapes there are whether they fit or not. */
  fill(draw: (shapes: number, capacity: number) => number): readonly C.DebugShape[] {
    const drawHere = (): number => draw(this.#shapes[0]?.address ?? 0, this.#shapes.length);
    const count = drawHere();
    if (count > this.#shapes.length) {
      const shapes = arrayOf(C.DebugShape, this.arena.allocate(2 * count * C.DebugShape.size), 2 * count);
      this.arena.defer(() => retire(shapes));
      this.#shapes = shapes;
      drawHere();
    }
    return this.#shapes.slice(0, count);
  }
}

/** Words for a legend of the debug shapes. */
export function debugRoleName(role: C.DebugRole): string {
  return entryOf(readStrings(core.bore_debug_role_name), C.DebugRole.indexOf(role));
}
