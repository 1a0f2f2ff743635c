// Names the files of a saved project, so that any system can unzip them and the command line finds a model's parts.
import type { ModelFiles } from "../state/project";

/** A GLB's JSON follows its header and the chunk's length and type. */
const GLB_JSON = { lengthAt: 12, at: 20 };

/** Such as "2-sniper-rifle". The number keeps namesakes apart, and ASCII survives every zip program. */
export function label(name: string, index: number): string {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return [index + 1, ...(plain.slice(0, 40).match(/[a-z0-9]+/g) ?? [])].join("-");
}

/** Windows and macOS take two paths that fold alike for the same, and macOS spells accents otherwise. */
export function folded(path: string): string {
  const parts: string[] = [];
  for (const part of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** One that stays inside its folder, and that Windows can make. */
function safePath(path: string): string {
  const parts = path.split(/[/\\]/).filter((part) => part !== "" && part !== ".");
  const safe = (part: string): string =>
    part.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, "_").replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, "_");
  return parts.map(safe).join("/") || "_";
}

function lastPartOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? "";
}

/** Those inside its folder that a glTF model names. Other formats have none. */
function pathsNamedBy({ name, files }: ModelFiles): string[] {
  const bytes = files[name];
  if (!bytes || /\.(fbx|obj)$/i.test(name)) return [];
  try {
    const isBinary = new TextDecoder().decode(bytes.slice(0, 4)) === "glTF";
    const json = isBinary
      ? new Uint8Array(bytes, GLB_JSON.at, new DataView(bytes).getUint32(GLB_JSON.lengthAt, true))
      : bytes;
    const { buffers = [], images = [] } = JSON.parse(new TextDecoder().decode(json)) as Record<
      string,
      { uri?: string }[]
    >;
    return [...buffers, ...images].flatMap(({ uri }) =>
      uri && !/^\/|:|\.\.\//.test(uri) ? decodeURIComponent(uri) : [],
    );
  } catch {
    return [];
  }
}

/**
 * For each of a model's files, its path in the model's folder: the one that the model gives, or else the bare name, under
 * which the command line also looks for images and materials.
 */
export function pathsOf(model: ModelFiles): Map<string, string> {
  const names = Object.keys(model.files);
  const named = names.length > 1 ? pathsNamedBy(model) : [];
  const isNamesake = (a: string, b: string): boolean => folded(lastPartOf(a)) === folded(lastPartOf(b));
  const pathOf = (name: string): string => {
    // A built-in model's name has no ending.
    if (name === model.name) return /\.\w+$/.test(name) ? name : `${name}.glb`;
    if (names.some((other) => other !== name && isNamesake(other, name))) {
      return named.find((path) => folded(path) === folded(name)) ?? name;
    }
    return named.find((path) => isNamesake(path, name)) ?? lastPartOf(name);
  };
  return new Map(names.map((name) => [name, safePath(pathOf(name))]));
}
