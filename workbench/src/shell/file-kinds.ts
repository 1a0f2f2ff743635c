// Says what a file is that the workbench can't open, and what to do about it.
import type { Bytes } from "./settings-files";

interface Kind {
  /** Completes "It is". */
  what: string;
  remedy: string;
  ending?: RegExp;
  /** Its first bytes, a character each. */
  start?: RegExp;
}

const EXPORT = "Export it as glTF 2.0 (.glb), from Blender for example.";
const UNPACK = "Unpack it, and drop the folder or the model inside.";
const OPENS = "The workbench opens GLB, glTF, VRM, FBX and OBJ models, and rigs, weapons and patterns as JSON or CSV.";

/** What a download or a checkout leaves in place of the file that was wanted. */
const STAND_INS: Kind[] = [
  { what: "a Git LFS pointer", remedy: 'Fetch the file with "git lfs pull".', start: /^version https:\/\/git-lfs/ },
  {
    what: "a web page",
    remedy: "Download the file itself, with the page's Download or Raw button.",
    start: /^(\xef\xbb\xbf)?\s*<(!doctype html|html|head)/i,
  },
];

/** Nothing that opens is read from one of these. */
const FOREIGN: Kind[] = [
  { what: "a Blender file", remedy: EXPORT, ending: /\.blend\d*$/i, start: /^BLENDER/ },
  {
    what: "a model in a format that the workbench doesn't read",
    remedy: EXPORT,
    ending: /\.(max|m[ab]|c4d|3ds|dae|stl|ply|usd[acz]?|abc|ztl|skp|vox|pm[dx]|smd|mdl|bvh|x3d|vroid)$/i,
  },
  {
    what: "an engine's own asset",
    remedy: "Drop the FBX or glTF file that it was imported from, or export it as one.",
    ending: /\.(uasset|umap|prefab|unity|asset|anim|controller|mat|t?scn|t?res)$/i,
  },
  { what: "a spreadsheet", remedy: "Save the sheet as CSV, and drop that.", ending: /\.(xls[xmb]?|ods|numbers)$/i },
  { what: "a painting program's document", remedy: "Export it as PNG.", ending: /\.(psd|psb|xcf|kra|spp)$/i },
  { what: "an archive", remedy: UNPACK, ending: /\.(7z|rar|tar|t?gz|unitypackage)$/i },
  { what: "a sound or a video", remedy: OPENS, ending: /\.(wav|mp[34]|ogg|flac|mov|webm|mkv)$/i },
  { what: "a document", remedy: OPENS, ending: /\.(pdf|docx?|rtf)$/i, start: /^%PDF/ },
];

// eslint-disable-next-line no-control-regex
const ZIP: Kind = { what: "a ZIP archive", remedy: UNPACK, start: /^PK\x03\x04/ };

/** A model names these. */
const COMPANIONS: Kind[] = [
  {
    what: "an image that no open model names",
    remedy: "Drop it with its model, or after it.",
    ending: /\.(png|jpe?g|webp|avif|gif|bmp|tga|tiff?|dds|ktx2?|exr|hdr)$/i,
    start: /^(\x89PNG|\xff\xd8\xff)/,
  },
  { what: "the data of a .gltf model", remedy: "Drop it with that model.", ending: /\.bin$/i },
  { what: "the materials of an .obj model", remedy: "Drop it with that model, or after it.", ending: /\.mtl$/i },
];

const MISNAMED: Kind[] = [
  { what: "a GLB model", remedy: "Rename it to end in .glb.", start: /^glTF/ },
  { what: "an FBX model", remedy: "Rename it to end in .fbx.", start: /^(Kaydara FBX|; FBX)/ },
];

export function startOf(bytes: ArrayBuffer): string {
  return String.fromCharCode(...new Uint8Array(bytes.slice(0, 256)));
}

function byStart(kinds: Kind[], bytes: ArrayBuffer): Kind | undefined {
  const text = startOf(bytes);
  return kinds.find(({ start }) => start?.test(text));
}

function byEnding(kinds: Kind[], name: string): Kind | undefined {
  return kinds.find(({ ending }) => ending?.test(name));
}

/** What operating systems, engines and authors leave beside a model. */
export function isClutter({ name }: { name: string }): boolean {
  const isNotice = /^(licen[cs]e|readme|credits|copying)([^.]*|.*\.(txt|md|html?))$/i.test(name);
  return isNotice || /^(\.|~\$|(thumbs\.db|desktop\.ini|__macosx|node_modules)$)|\.(meta|import|uid|url)$/i.test(name);
}

export function isForeign({ name }: { name: string }): boolean {
  return byEnding(FOREIGN, name) !== undefined;
}

export function isCompanion({ name }: { name: string }): boolean {
  return byEnding(COMPANIONS, name) !== undefined;
}

/** Where a file's content plainly isn't a model's or a setting's, whatever its name says: "a web page", and the remedy. */
export function impostorIn(bytes: ArrayBuffer): Pick<Kind, "what" | "remedy"> | undefined {
  if (bytes.byteLength === 0) return { what: "empty", remedy: "Save or download it again." };
  return byStart([...STAND_INS, ...FOREIGN, ZIP], bytes);
}

/** For a file that is named as settings, or that may hold them. */
export function checkIsText({ name, bytes }: Bytes): void {
  const kind = impostorIn(bytes) ?? byStart(MISNAMED, bytes);
  if (kind) throw new Error(`${name} is ${kind.what}. ${kind.remedy}`);
  const isUtf16 = /^(\xff\xfe|\xfe\xff)/.test(startOf(bytes));
  // eslint-disable-next-line no-control-regex
  if (!isUtf16 && /\x00\x00|[\x01-\x08]/.test(startOf(bytes))) throw new Error(`${name} isn't a text file. ${OPENS}`);
}

export function refusalOf({ name, bytes }: Bytes): Error {
  const kind =
    byEnding([...FOREIGN, ...COMPANIONS], name) ?? impostorIn(bytes) ?? byStart([...MISNAMED, ...COMPANIONS], bytes);
  if (kind) return new Error(`${name} is ${kind.what}. ${kind.remedy}`);
  const hint = /\.txt$/i.test(name) ? ' If it is a table of points, choose it with "Open pattern…".' : "";
  return new Error(`${name} is no kind of file that can be opened here. ${OPENS}${hint}`);
}

export function nothingIn(folder: string): Error {
  return new Error(`The folder ${folder} has nothing that can be opened here. ${OPENS}`);
}
