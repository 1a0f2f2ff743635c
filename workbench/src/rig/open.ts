// Opens models and rig files.
import { Rig } from "boresight";
import { warn } from "../state/notices";
import { edit } from "../state/project";

export function isModel(file: File): boolean {
  return /\.(glb|gltf|vrm|fbx)$/i.test(file.name);
}

/** Takes a model, with the buffers and images that it names. */
export async function openModel(files: File[]): Promise<void> {
  const name = files.find(isModel)?.name ?? "";
  const contents = await Promise.all(files.map(async (file) => [file.name, await file.arrayBuffer()] as const));
  edit(`Open ${name}`, { character: { name, files: Object.fromEntries(contents) }, gun: undefined, rig: undefined });
}

export async function openRig([file]: File[]): Promise<void> {
  if (!file) return;
  edit(`Open ${file.name}`, { rig: Rig.read(await file.arrayBuffer(), { fileName: file.name, onWarning: warn }) });
}
