// Packs a project as a zip of ordinary files, which the command line reads once they are unzipped.
import { Rig, Weapon } from "boresight";
import { strToU8, zipSync, type Zippable } from "fflate";
import { slotsOf } from "../state/changes";
import { entriesOf } from "../state/loadout";
import { isSame } from "../state/merge";
import type { ModelFiles, MountSlot, Project } from "../state/project";
import { KIND, MANIFEST, MOST_MEGABYTES, VERSION } from "./manifest";
import type { Manifest, ModelEntry, MountEntry, WeaponEntry } from "./manifest";
import { folded, label, pathsOf } from "./paths";
import { crc32 } from "./zip";

export interface Saved {
  project: Project;
  chosenWeapon: number;
  chosenMount: number;
}

/** Deflating more would hold the page up for seconds, and most of a large model is images, which don't shrink. */
const MOST_DEFLATED_BYTES = 16e6;

class Packer {
  readonly files = new Map<string, Uint8Array>();
  readonly #taken = new Set<string>();

  /** Returns the path that it got. */
  add(wanted: string, content: string | Uint8Array): string {
    let path = wanted;
    for (let number = 2; this.#taken.has(folded(path)); number++) path = wanted.replace(/(\.\w+)?$/, `-${number}$&`);
    this.#taken.add(folded(path));
    this.files.set(path, typeof content === "string" ? strToU8(content) : content);
    return path;
  }

  addModel(folder: string, model: ModelFiles): ModelEntry {
    const paths = pathsOf(model);
    const files = Object.entries(model.files).map(([name, buffer]) => {
      const bytes = new Uint8Array(buffer);
      const path = this.add(`${folder}/${paths.get(name) ?? ""}`, bytes);
      return { name, path, crc32: crc32(bytes) };
    });
    return { name: model.name, files };
  }

  addModels(folder: string, models: readonly ModelFiles[]): ModelEntry[] {
    return models.map((model, at) => this.addModel(`${folder}/${label(model.name.replace(/\.\w+$/, ""), at)}`, model));
  }

  addWeapons(project: Project): WeaponEntry[] {
    return entriesOf(project).map(({ id, weapon, origin }, at) => {
      const name = `${label(weapon.name, at)}.weapon.json`;
      const mount = slotsOf(project).findIndex((slot) => slot.id === project.pairings?.[id]);
      return {
        path: this.add(`weapons/${name}`, Weapon.write(weapon)),
        origin: isSame(weapon, origin) ? undefined : this.add(`origins/${name}`, Weapon.write(origin)),
        mount: mount < 0 ? undefined : mount,
      };
    });
  }
}

function mountEntry({ gun, setup = {} }: MountSlot, guns: readonly ModelFiles[]): MountEntry {
  const { lengthM, leftHanded, ...others } = setup.attach ?? {};
  const attach = setup.attach && { ...others, length_m: lengthM, left_handed: leftHanded };
  return { gun: gun && guns.indexOf(gun), clip: setup.clip, attach };
}

/** Throws where the project is too large to be opened again. */
export function writeProject({ project, chosenWeapon, chosenMount }: Saved): Uint8Array<ArrayBuffer> {
  const { character, rig, target, picks } = project;
  const packer = new Packer();
  const guns = [...new Set(slotsOf(project).flatMap(({ gun }) => gun ?? []))];
  const manifest: Manifest = {
    kind: KIND,
    version: VERSION,
    character: character && packer.addModel("character", character),
    clips: packer.addModels("clips", character?.clips ?? []),
    guns: packer.addModels("guns", guns),
    rig: rig && packer.add("rig.json", Rig.write(rig)),
    mounts: slotsOf(project).map((slot) => mountEntry(slot, guns)),
    weapons: packer.addWeapons(project),
    target,
    picks,
    chosen_weapon: chosenWeapon,
    chosen_mount: chosenMount,
  };
  packer.add(MANIFEST, `${JSON.stringify(manifest, undefined, 2)}\n`);

  const megabytes = [...packer.files.values()].reduce((sum, { length }) => sum + length, 0) / 1e6;
  if (megabytes > MOST_MEGABYTES) {
    throw new Error(
      `The project's files come to ${Math.ceil(megabytes)} MB, and a project file holds ${MOST_MEGABYTES} MB. Save its rig and weapons by themselves.`,
    );
  }
  const zippable: Zippable = {};
  for (const [path, bytes] of packer.files)
    zippable[path] = [bytes, { level: bytes.length > MOST_DEFLATED_BYTES ? 0 : 3 }];
  return zipSync(zippable);
}
