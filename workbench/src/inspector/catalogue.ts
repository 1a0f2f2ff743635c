// For each kind of file, how its settings are being looked at, and what a search finds in it and outside it.
import { signal } from "@preact/signals";
import { Rig, Weapon, type Schema } from "boresight";
import type { ViewName } from "../shell/views";
import { findByPath, findByScores, Finder, topicsOf, type Match, type Topic } from "./search";
import type { SettingNode } from "./tree";

/** Where to look for what isn't among these settings. */
export interface Pointer {
  text: string;
  view?: ViewName;
  /** Its search takes the query over. */
  catalogue?: Catalogue;
}

const PLACES: readonly (Topic & Pointer)[] = [
  {
    id: "points",
    names: "recoil spray pattern points preset csv file points_deg",
    text: "The recoil pattern's points, presets and files are in the Pattern view.",
    view: "pattern",
  },
  {
    id: "models",
    names: "character model mesh skeleton left handed handedness",
    text: "The character, its guns and the hand that holds them are chosen at the top of the Rig view.",
    view: "rig",
  },
  {
    id: "game",
    names:
      "damage dps headshot falloff range bullet projectile velocity speed drop gravity ballistics penetration " +
      "tracer muzzle flash sound audio",
    text: "Damage, ballistics, sound and effects are left to the game.",
  },
];

let placeFinder: Finder | undefined;

export interface Findings {
  nodes: SettingNode[];
  pointers: Pointer[];
  match: Match;
}

/** It outlives a view, so that Range and Pattern show the same settings. */
class Catalogue {
  readonly query = signal("");
  /** By path, the groups that the user has opened or closed. */
  readonly opened = signal<Record<string, boolean | undefined>>({});
  #finder: Finder | undefined;

  constructor(
    readonly kind: { schema: () => Schema },
    readonly home: Pointer,
  ) {}

  scores(query: string, match: Match): Map<string, number> {
    return (this.#finder ??= new Finder(topicsOf(this.kind.schema()))).scores(query, match);
  }

  find(root: SettingNode, hidden: readonly string[], query: string): Findings {
    const byPath = findByPath(root, hidden, query);
    let findings: Findings = { nodes: byPath, pointers: [], match: "exact" };
    for (const match of ["exact", "misspelt", "partial"] as const) {
      if (findings.nodes.length + findings.pointers.length === 0)
        findings = this.#findWords(root, hidden, query, match);
    }
    return findings;
  }

  #findWords(root: SettingNode, hidden: readonly string[], query: string, match: Match): Findings {
    const nodes = findByScores(root, hidden, this.scores(query, match));
    const places = (placeFinder ??= new Finder(PLACES)).scores(query, match);
    const pointers: Pointer[] = PLACES.filter(({ id }) => places.has(id) && (nodes.length === 0 || id === "points"));
    const others = CATALOGUES.filter((each) => each !== this && nodes.length === 0);
    for (const catalogue of others.filter((each) => each.scores(query, match).size > 0)) {
      pointers.push({ ...catalogue.home, catalogue });
    }
    return { nodes, pointers, match };
  }
}

export type { Catalogue };

const WEAPONS = new Catalogue(Weapon, { text: "The weapon's settings have a match.", view: "range" });
const RIGS = new Catalogue(Rig, { text: "The rig's settings have a match.", view: "rig" });
const CATALOGUES = [WEAPONS, RIGS];

export function catalogueOf(kind: Catalogue["kind"]): Catalogue {
  return kind === Weapon ? WEAPONS : RIGS;
}
