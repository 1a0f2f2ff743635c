// Sorts the files of one drop into settings, models with what they may name, and strays.
import { isModel } from "../scene/open";
import { isClutter, refusalOf, startOf } from "./file-kinds";
import { isSprayOf } from "./open-weapons";
import { readPattern, readSettings, type Bytes, type SettingsFile } from "./settings-files";

export interface Sorted {
  settings: SettingsFile[];
  /** Models, and the files that may be their buffers, images and materials. */
  ofModels: Bytes[];
  /** Those of the models and settings. */
  names: string[];
}

/** Best first: glTF says the most about materials and units, and OBJ has no joints. */
const FORMATS = ["glb", "vrm", "gltf", "fbx", "obj"];

const isJson = ({ name }: Bytes): boolean => /\.json$/i.test(name);
const isTable = ({ name }: Bytes): boolean => /\.(csv|tsv)$/i.test(name);
const isLoose = ({ path }: Bytes): boolean => path === undefined;

/** An object or a comment, after any byte-order mark, in UTF-8 or UTF-16. */
function startsAsJson({ bytes }: Bytes): boolean {
  return /^[\xef\xbb\xbf\xfe\xff\s]*(\{|\/[/*])/.test(startOf(bytes).replaceAll("\0", ""));
}

/** An asset pack has each model in several formats, either side by side or in a folder for each. */
function isSpareFormat(file: Bytes, all: readonly Bytes[]): boolean {
  const formatFolder = new RegExp(`[^/]*(${FORMATS.join("|")})[^/]*/`, "gi");
  const stemOf = ({ path = "" }: Bytes): string =>
    path
      .replace(formatFolder, "")
      .replace(/\.\w+$/, "")
      .toLowerCase();
  const rankOf = ({ name }: Bytes): number => FORMATS.findIndex((format) => name.toLowerCase().endsWith(`.${format}`));
  if (isLoose(file) || !isModel(file)) return false;
  return all.some((other) => isModel(other) && rankOf(other) < rankOf(file) && stemOf(other) === stemOf(file));
}

/** Files of one name in different folders get as much of their paths as tells them apart. */
function withOwnNames(files: readonly Bytes[]): Bytes[] {
  const endOf = ({ name, path = name }: Bytes, parts: number): string => path.split("/").slice(-parts).join("/");
  return files.map((file) => {
    const namesakes = files.filter((other) => other !== file && other.name === file.name && other.path !== file.path);
    let parts = 1;
    while (!isLoose(file) && namesakes.some((other) => endOf(other, parts) === endOf(file, parts))) parts++;
    return { ...file, name: endOf(file, parts) };
  });
}

/** A folder holds other programs' JSON too, so there only a file that says it is ours is refused for a fault. */
function readJson(file: Bytes): SettingsFile | undefined {
  try {
    return { ...readSettings(file), path: file.path };
  } catch (error) {
    if (isLoose(file) || /"kind"\s*:\s*"(weapon|rig|pattern)"/.test(new TextDecoder().decode(file.bytes))) throw error;
    return undefined;
  }
}

/** Leaves out what is plainly not meant, and gives each of the rest a name of its own. */
export function withoutStrays(given: readonly Bytes[]): Bytes[] {
  const meant = given.every(isClutter) ? given : given.filter((file) => !isClutter(file));
  return withOwnNames(meant.filter((file) => !isSpareFormat(file, meant)));
}

/** Throws for a file that can't be used, unless it is in a folder or beside a model, where it is taken for a stray. */
export function sortFiles(files: readonly Bytes[], table: { isWanted: boolean; hasDeltas: boolean }): Sorted {
  const hasModel = files.some(isModel);
  const mayBeJson = (file: Bytes): boolean =>
    isJson(file) || (isLoose(file) && !hasModel && !table.isWanted && !isTable(file) && startsAsJson(file));
  const json = new Map(files.filter(mayBeJson).map((file) => [file, readJson(file)]));
  const weapons = [...json.values()].filter((each) => each?.kind === "weapon");
  const takesTables = !hasModel && ![...json.values()].some(Boolean);
  const sorted: Sorted = { settings: [], ofModels: [], names: [] };
  for (const file of files) {
    const isSpray = weapons.some((weapon) => isSprayOf(weapon, file));
    const isPattern = (isTable(file) && (isLoose(file) || takesTables)) || (table.isWanted && !isJson(file));
    const settings = isSpray ? undefined : isPattern ? readPattern(file, table.hasDeltas) : json.get(file);
    if (settings) sorted.settings.push(settings);
    else if (!isSpray && hasModel) sorted.ofModels.push(file);
    else if (!isSpray && isLoose(file)) throw refusalOf(file);
    if ((isSpray && isLoose(file)) || settings || isModel(file)) sorted.names.push(file.name);
  }
  return sorted;
}
