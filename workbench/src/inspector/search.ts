// Finds settings by what the user calls them: by key, help, unit or choice, in any order, best first.
import type { Schema } from "boresight";
import MiniSearch from "minisearch";
import { childrenOf, entrySchema, isLeaf, type SettingNode } from "./tree";
import { FILLERS, OTHER_NAMES, SAME_WORDS, UNIT_NAMES } from "./vocabulary";
import { labelOf } from "./words";

/** How much a word counts, by where it is found. */
const BOOSTS = { key: 4, names: 5, group: 2.5, help: 1, unit: 1.5, choices: 0.7, groupHelp: 0.3 };

/** A list that can be longer than this is one result, so that its entries don't bury the rest. */
const MOST_LISTED_ENTRIES = 16;

/** Its `id` is a path without indices, or whatever else stands for what is found. */
export type Topic = { id: string } & Partial<Record<keyof typeof BOOSTS, string>>;

function wordsOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replaceAll("°", " degrees ")
    .replace(/['’]s\b/g, "");
  return plain.match(/\p{L}+/gu) ?? [];
}

/** Enough for "reloading" to find "reload", and "bones" to find "joint". */
function stemOf(word: string): string {
  const stem = word.replace(/(?<=.{3})(ing|ed|(?<!s)s)$/, "");
  return Object.hasOwn(SAME_WORDS, stem) ? (SAME_WORDS[stem] ?? stem) : stem;
}

/** All of the query's words, all give or take a slip in spelling, or any of them. */
export type Match = "exact" | "misspelt" | "partial";

export class Finder {
  readonly #index = new MiniSearch<Topic>({
    fields: Object.keys(BOOSTS),
    tokenize: wordsOf,
    // The whole word is kept too, for one that is still being typed.
    processTerm: (word) => [...new Set([word, stemOf(word)])],
    searchOptions: { boost: BOOSTS, processTerm: stemOf, bm25: { k: 0.3, b: 0.4, d: 0.5 } },
  });

  constructor(topics: readonly Topic[]) {
    this.#index.addAll(topics);
  }

  /** The score of each topic that matches. */
  scores(query: string, match: Match): Map<string, number> {
    const words = wordsOf(query);
    const telling = words.filter((word) => !FILLERS.has(stemOf(word)) && !FILLERS.has(word));
    const found = this.#index.search((telling.length > 0 ? telling : words).join(" "), {
      combineWith: match === "partial" ? "OR" : "AND",
      prefix: match !== "partial",
      fuzzy: (word) => match === "misspelt" && word.length > 3 && (word.length > 5 ? 2 : 1),
    });
    return new Map(found.map(({ id, score }) => [id as string, score]));
  }
}

function otherNamesOf(path: string): string {
  const endings = Object.keys(OTHER_NAMES).filter((ending) => `.${path}`.endsWith(`.${ending}`));
  return endings.map((ending) => OTHER_NAMES[ending]).join(" ");
}

/** One for each setting and each list. */
export function topicsOf(schema: Schema, within: Topic = { id: "" }): Topic[] {
  return Object.entries((entrySchema(schema) ?? schema).properties ?? {}).flatMap(([key, each]) => {
    const id = within.id ? `${within.id}.${key}` : key;
    const topic = {
      id,
      key: labelOf(key),
      names: otherNamesOf(id),
      help: each.description,
      unit: `${UNIT_NAMES[each["x-unit"] ?? ""] ?? ""} ${each["x-joint"] ? "joint" : ""}`,
      choices: each.enum?.join(" "),
      group: [within.group, within.key, within.names].join(" "),
      groupHelp: within.help,
    };
    return [...(isLeaf(each) || each.items ? [topic] : []), ...topicsOf(each, topic)];
  });
}

export function findByScores(root: SettingNode, hidden: readonly string[], scores: Map<string, number>): SettingNode[] {
  const collect = (node: SettingNode): { node: SettingNode; score: number }[] => {
    const id = node.path.replace(/\[\d+\]/g, "");
    const entry = entrySchema(node.schema);
    if (isLeaf(node.schema) || (entry && isLeaf(entry))) return [{ node, score: scores.get(id) ?? 0 }];
    if (entry && (node.schema.maxItems ?? 0) > MOST_LISTED_ENTRIES) {
      const within = [...scores].filter(([each]) => `${each}.`.startsWith(`${id}.`));
      return [{ node, score: Math.max(0, ...within.map(([, score]) => score)) }];
    }
    return [{ node, score: (entry && scores.get(id)) ?? 0 }, ...childrenOf(node, hidden).flatMap(collect)];
  };
  const found = collect(root).filter(({ score }) => score > 0);
  return found.sort((a, b) => b.score - a.score).map(({ node }) => node);
}

/** For part of a key as a file or a warning spells it, such as "spread.cone_deg". Those that end so come first. */
export function findByPath(root: SettingNode, hidden: readonly string[], query: string): SettingNode[] {
  const part = query.trim().toLowerCase();
  if (!/\w[._[]/.test(part)) return [];
  const collect = (node: SettingNode): SettingNode[] =>
    node.path.includes(part) ? [node] : childrenOf(node, hidden).flatMap(collect);
  const rank = ({ path }: SettingNode): number => (path === part ? 0 : `.${path}`.endsWith(`.${part}`) ? 1 : 2);
  return collect(root).sort((a, b) => rank(a) - rank(b));
}
