// Reads a saved project from a zip's files or a folder's, as they come back from Windows, macOS or a text editor.
import { Rig, toUtf8, Weapon, type FileKind } from "boresight";
import { readPattern } from "../shell/settings-files";
import { sceneOf } from "../state/changes";
import { newId } from "../state/id";
import { loadoutOf, type Entry } from "../state/loadout";
import type { ModelFiles, MountSlot } from "../state/project";
import { isManifest, MANIFEST, MOST_MEGABYTES, readManifest } from "./manifest";
import type { FileEntry, Manifest, ModelEntry, WeaponEntry } from "./manifest";
import { folded } from "./paths";
import type { Saved } from "./write";
import { crc32, type Packed } from "./zip";

export interface Found {
  /** The files in the manifest's folder, by their paths from there. */
  files: readonly Packed[];
  manifest: string;
}

/** No project's is near this. */
const MOST_MANIFEST_BYTES = 4e6;
const MOST_MANIFESTS = 20;

/** A project may be in a folder, or several deep. Undefined where there is none, and throws where there are two. */
export async function findProject(all: readonly Packed[]): Promise<Found | undefined> {
  const isNamed = ({ path, size }: Packed): boolean =>
    folded(path).split("/").at(-1) === MANIFEST && size <= MOST_MANIFEST_BYTES;
  const found: Found[] = [];
  for (const file of all.filter(isNamed).slice(0, MOST_MANIFESTS)) {
    const manifest = await file.read().then((bytes) => textOf(bytes));
    const folder = file.path.slice(0, -MANIFEST.length);
    const files = all.flatMap((each) =>
      each.path.startsWith(folder) ? { ...each, path: each.path.slice(folder.length) } : [],
    );
    if (isManifest(manifest)) found.push({ files, manifest });
  }
  if (found.length > 1) throw new Error(`It holds ${found.length} projects. Open one at a time.`);
  return found[0];
}

/** Notepad may have saved it as UTF-16. */
function textOf(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder().decode(toUtf8(bytes, MANIFEST));
  } catch {
    return new TextDecoder().decode(bytes);
  }
}

class Unpacker {
  readonly warnings: string[] = [];
  readonly #byPath: Map<string, Packed>;
  readonly #read = new Map<Packed, Promise<ArrayBuffer>>();

  constructor(readonly files: readonly Packed[]) {
    this.#byPath = new Map(files.map((file) => [folded(file.path), file]));
  }

  async bytes(wanted: Pick<FileEntry, "path" | "crc32">): Promise<ArrayBuffer> {
    const file = this.#byPath.get(folded(wanted.path)) ?? (await this.#findRespelled(wanted));
    if (!file) throw new Error(`It lacks ${wanted.path}. Open the whole zip, or drop the whole folder.`);
    return this.#readOnce(file);
  }

  async model({ name, files }: ModelEntry): Promise<ModelFiles> {
    const read: [string, ArrayBuffer][] = [];
    for (const file of files) read.push([file.name, await this.bytes(file)]);
    return { name, files: Object.fromEntries(read) };
  }

  async models(entries: readonly ModelEntry[]): Promise<ModelFiles[]> {
    const models: ModelFiles[] = [];
    for (const entry of entries) models.push(await this.model(entry));
    return models;
  }

  async settings<T>(kind: Pick<FileKind<T>, "read">, path: string): Promise<T> {
    return kind.read(await this.bytes({ path }), { fileName: path, onWarning: (each) => this.warnings.push(each) });
  }

  /** One that was edited by hand may name a spray file, which is taken in as the command line would. */
  async weapon(path: string): Promise<Weapon> {
    const weapon = await this.settings(Weapon, path);
    const { file, loop } = weapon.spray;
    if (!file) return weapon;
    const bytes = await this.bytes({ path: folded(`${path}/../${file}`) });
    const { settings } = readPattern({ name: file, bytes }, false);
    const spray = { ...weapon.spray, file: "", points_deg: settings.points_deg, loop: loop || settings.loop };
    return Weapon.from({ ...weapon, spray });
  }

  async entry({ path, origin }: WeaponEntry): Promise<Entry> {
    const weapon = await this.weapon(path);
    return { id: newId(), weapon, origin: origin === undefined ? weapon : await this.weapon(origin) };
  }

  #readOnce(file: Packed): Promise<ArrayBuffer> {
    const reading = this.#read.get(file) ?? file.read();
    this.#read.set(file, reading);
    return reading;
  }

  /** Windows zips a name that isn't ASCII in the machine's own code page, which the zip doesn't record. */
  async #findRespelled({ path, crc32: wanted }: Pick<FileEntry, "path" | "crc32">): Promise<Packed | undefined> {
    const top = folded(path).split("/")[0] ?? "";
    for (const file of wanted === undefined ? [] : this.files) {
      if (!folded(file.path).startsWith(`${top}/`)) continue;
      if ((file.crc32 ?? crc32(new Uint8Array(await this.#readOnce(file)))) === wanted) return file;
    }
    return undefined;
  }
}

/** The rig may have been edited by hand, and have more mounts than are listed, or fewer. */
function slotsFor({ mounts }: Manifest, guns: readonly ModelFiles[], count: number): MountSlot[] {
  const slots = Array.from({ length: count }, (_, at): MountSlot => {
    const { gun, clip, attach: given } = mounts[at] ?? {};
    if (gun !== undefined && !guns[gun]) throw new Error(`In ${MANIFEST}, mounts[${at}].gun is none of its guns.`);
    const { length_m, left_handed, ...others } = given ?? {};
    const attach = given && { ...others, lengthM: length_m, leftHanded: left_handed };
    return { id: newId(), gun: guns[gun ?? -1], setup: { clip, attach } };
  });
  const unheld = guns.find((gun) => !slots.some((slot) => slot.gun === gun));
  if (unheld) throw new Error(`Its rig has no mount for ${unheld.name}. Add one, or take that gun out of ${MANIFEST}.`);
  return slots;
}

/** The models aren't loaded yet. */
export async function readProject({ files, manifest: text }: Found): Promise<Saved & { warnings: string[] }> {
  const manifest = readManifest(text);
  const megabytes = files.reduce((sum, { size }) => sum + size, 0) / 1e6;
  if (megabytes > MOST_MEGABYTES) {
    throw new Error(`Its files come to ${Math.ceil(megabytes)} MB, and a project holds ${MOST_MEGABYTES} MB at most.`);
  }
  if (manifest.clips.length > 0 && !manifest.character) throw new Error(`Its ${MANIFEST} has clips, and no character.`);

  const unpacker = new Unpacker(files);
  const entries: Entry[] = [];
  for (const each of manifest.weapons) entries.push(await unpacker.entry(each));
  const rig = manifest.rig === undefined ? undefined : await unpacker.settings(Rig, manifest.rig);
  const [clips, guns] = [await unpacker.models(manifest.clips), await unpacker.models(manifest.guns)];
  const character = manifest.character && { ...(await unpacker.model(manifest.character)), clips };
  const mountSlots = slotsFor(manifest, guns, rig?.mounts.length || 1);
  const pairings = Object.fromEntries(
    entries.map(({ id }, at) => [id, mountSlots[manifest.weapons[at]?.mount ?? -1]?.id]),
  );
  const { target, picks, chosen_weapon: chosenWeapon = 0, chosen_mount: chosenMount = 0 } = manifest;
  const project = { ...sceneOf({ character, rig, mountSlots, pairings, target, picks }), ...loadoutOf(entries) };
  return { project, chosenWeapon, chosenMount, warnings: unpacker.warnings };
}
