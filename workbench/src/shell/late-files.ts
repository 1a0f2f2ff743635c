// Joins images and materials to the open models that name them.
import { loadShown } from "../scene/open";
import { loaded, loading, openModel } from "../models/models";
import { modelsOf, slotsOf } from "../state/changes";
import { project, type ModelFiles, type Scene } from "../state/project";
import { hasSameName } from "./paths";
import type { Bytes } from "./settings-files";

/** From a model of the project to the same one with more files. */
export type Joined = ReadonlyMap<ModelFiles, ModelFiles>;

/** Buffers don't count: with another, it would be another model. */
async function takes(model: ModelFiles, files: readonly Bytes[]): Promise<boolean> {
  const named = await loading(model).done.then(
    ({ images }) => images,
    () => [],
  );
  return files.some(({ name }) => named.some((each) => hasSameName(each, name)));
}

/** Each of the project's models that names one of these files, and that model with them. */
export async function joinLateFiles(files: readonly Bytes[]): Promise<Joined> {
  const joined = new Map<ModelFiles, ModelFiles>();
  if (files.length === 0) return joined;
  await loadShown();
  for (const model of new Set(modelsOf(project.peek()))) {
    if (!(await takes(model, files))) continue;
    const own = Object.entries(model.files).map(([name, bytes]) => ({ name, bytes }));
    const main = own.find(({ name }) => name === model.name);
    const kept = own.filter((each) => each !== main && !files.some(({ name }) => hasSameName(name, each.name)));
    if (main) joined.set(model, await openModel(main, [...kept, ...files], model.clips));
  }
  return joined;
}

/** The rig stays as it is. */
export function withJoined(scene: Scene, joined: Joined): Scene {
  const latest = (model?: ModelFiles): ModelFiles | undefined => model && (joined.get(model) ?? model);
  const slots = slotsOf(scene);
  const hasGun = slots.some(({ gun }) => gun && joined.has(gun));
  return {
    character: latest(scene.character),
    mountSlots: hasGun ? slots.map((slot) => ({ ...slot, gun: latest(slot.gun) })) : scene.mountSlots,
  };
}

export function stillMissing(joined: Joined): string[] {
  return [...joined.values()]
    .map(loaded)
    .flatMap(({ name, missing }) =>
      missing.length > 0 ? `${name} is still shown without ${missing.join(", ")}.` : [],
    );
}
