// Reads which gun each weapon fires from.
/* global workbench */

/** By the names of the weapons that have one: its file, or else its mount's number. */
export function pairsOf(page) {
  return page.evaluate(() => {
    const named = workbench.project.value.weapons.map(({ name }, at) => [name, workbench.pairs.value[at]]);
    return Object.fromEntries(named.flatMap(([name, pair]) => (pair ? [[name, pair.gun?.name ?? pair.mount]] : [])));
  });
}
