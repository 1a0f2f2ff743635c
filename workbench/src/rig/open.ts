// Opens models and rig files. Each is read and checked before the project changes.
import { Rig } from "boresight";
import { messageOf, notify, warn } from "../state/notices";
import { edit, project, type ModelFiles, type Project } from "../state/project";
import { loading, MANNEQUIN, type Model } from "./models";
import { checkRig, propose } from "./setup";

type Role = "character" | "gun";

/** With both of these given, the core takes any file for a gun. */
const GLTF_AXES = { forward: "positive_z", up: "positive_y" } as const;

export function isModel(file: File): boolean {
  return /\.(glb|gltf|vrm|fbx)$/i.test(file.name);
}

function bodyOf({ character = MANNEQUIN }: Project): Promise<Model> {
  return loading(character).done;
}

/** Each model, with the files that may be its buffers and images. */
async function readModels(files: File[]): Promise<ModelFiles[]> {
  const read = async (file: File) => [file.name, await file.arrayBuffer()] as const;
  const mains = await Promise.all(files.filter(isModel).map(read));
  if (mains.length === 0) throw new Error("None of these files is a GLB, glTF, VRM or FBX model.");
  const others = await Promise.all(files.filter((file) => !isModel(file)).map(read));
  return mains.map((main) => ({ name: main[0], files: Object.fromEntries([main, ...others]) }));
}

/** A gun has no skin and no arms, and is something that the mannequin can hold. */
async function roleOf(model: Model): Promise<Role> {
  if (model.source.scene.getObjectByProperty("isSkinnedMesh", true)) return "character";
  const isGun = propose(model).failure && !propose(await loading(MANNEQUIN).done, model).failure;
  return isGun ? "gun" : "character";
}

function withCharacter(character: ModelFiles | undefined): Partial<Project> {
  return { character, gun: undefined, rig: undefined, setup: undefined, target: undefined };
}

async function withGun(before: Project, gun: ModelFiles): Promise<Partial<Project>> {
  const [body, model] = await Promise.all([bodyOf(before), loading(gun).done]);
  if (!before.gun && before.rig?.mounts.some((mount) => mount.attachment.joint)) return { gun };
  const setup = { clip: before.setup?.clip, attach: { leftHanded: before.setup?.attach?.leftHanded } };
  const { failure } = propose(body, model, setup);
  if (!failure) return { gun, setup, rig: undefined };
  const assumed = { ...setup, attach: { ...setup.attach, ...GLTF_AXES } };
  if (propose(body, model, assumed).failure) throw new Error(`${body.name} can't hold ${gun.name}. ${failure}`);
  warn(`${gun.name}: ${failure} For now its barrel is taken to point along +Z; correct that under "Separate gun".`);
  return { gun, setup: assumed, rig: undefined };
}

function commit(label: string, changes: Partial<Project>): void {
  const dropsRig = project.peek().rig && "rig" in changes;
  edit(label, changes);
  if (dropsRig) notify("done", "The rig starts afresh. Undo brings back the one that you had.");
}

async function open(files: File[], role?: Role): Promise<void> {
  const found: Partial<Record<Role, ModelFiles>> = {};
  const warnings: string[] = [];
  for (const each of await readModels(files)) {
    const model = await loading(each).done;
    const its = role ?? (await roleOf(model));
    if (found[its]) throw new Error(`Open one ${its} at a time: ${found[its].name} or ${each.name}.`);
    found[its] = each;
    if (model.missing.length > 0) {
      warnings.push(`${each.name} is shown without ${model.missing.join(", ")}. Open its images together with it.`);
    }
  }
  const changes = found.character ? withCharacter(found.character) : {};
  if (found.gun) Object.assign(changes, await withGun({ ...project.peek(), ...changes }, found.gun));
  const names = Object.values(found).map(({ name }) => name);
  commit(`Open ${names.join(" and ")}`, changes);
  warnings.forEach(warn);
}

/** Takes a character, a gun or both, with the buffers and images that they name. */
export const openModel = (files: File[]): Promise<void> => open(files);
export const openCharacter = (files: File[]): Promise<void> => open(files, "character");
export const openGun = (files: File[]): Promise<void> => open(files, "gun");

export function showMannequin(): void {
  commit("Show the mannequin", withCharacter(undefined));
}

export async function holdGun(gun: ModelFiles): Promise<void> {
  commit(`Hold ${gun.name}`, await withGun(project.peek(), gun));
}

export function removeGun(): void {
  commit("Remove the gun", { gun: undefined, rig: undefined, setup: { clip: project.peek().setup?.clip } });
}

export async function openRig([file]: File[]): Promise<void> {
  if (!file) return;
  const rig = Rig.read(await file.arrayBuffer(), { fileName: file.name, onWarning: warn });
  const body = await bodyOf(project.peek());
  try {
    checkRig(body, rig);
  } catch (error) {
    throw new Error(`${file.name} doesn't suit ${body.name}. ${messageOf(error)}`);
  }
  edit(`Open ${file.name}`, { rig });
  notify("done", `Opened ${file.name}.`);
}
