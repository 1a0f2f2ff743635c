// Saves, opens and starts a whole project.
import { batch } from "@preact/signals";
import { findProject, readProject } from "../archive/read";
import { writeProject } from "../archive/write";
import { isZip, listZip, type Packed } from "../archive/zip";
import { replacements } from "../pattern/edits";
import { loading, MANNEQUIN } from "../models/models";
import { withShownRig } from "../scene/mounts";
import { loadShown } from "../scene/open";
import { mountIndex, rigFailure } from "../rig/state";
import { isSameProject, modelsOf, sceneOf } from "../state/changes";
import { messageOf, notify } from "../state/notices";
import { chosenMount, chosenWeapon, edit, newProject, project, weaponIndex, type Project } from "../state/project";
import { enterTyped } from "../state/typing";
import type { Given } from "./dropped";
import { saveFile } from "./save";

export async function saveProject(): Promise<void> {
  if (!enterTyped()) return;
  await loadShown();
  const shown = project.peek();
  // A preset is written out too, for whoever unzips it. The bare mannequin's is the opening page's own.
  const canSetUp =
    modelsOf(shown).length > 0 && !(loading(shown.character ?? MANNEQUIN).outcome.peek() instanceof Error);
  const whole = canSetUp && !shown.rig ? { ...shown, ...withShownRig(shown) } : shown;
  const bytes = writeProject({ project: whole, chosenWeapon: weaponIndex.peek(), chosenMount: mountIndex.peek() });
  saveFile(shown.character?.name.replace(/\.\w+$/, "") ?? "mannequin", ".boresight.zip", bytes);
}

let blank: Project | undefined;

export function isNewProject(given: Project): boolean {
  return isSameProject(given, (blank ??= newProject()));
}

/** Returns the end of a sentence on what it replaced. */
function replaceProject(label: string, after: Project, weapon = 0, mount = 0): string {
  const wasNew = isNewProject(project.peek());
  batch(() => {
    edit(label, { ...after, ...sceneOf(after) });
    chosenWeapon.value = weapon;
    chosenMount.value = mount;
    replacements.value++;
  });
  return wasNew ? "." : ", in place of the project that was here. Undo goes back.";
}

export function startProject(): void {
  enterTyped();
  notify("done", `Started a new project${replaceProject("New project", newProject())}`);
}

function packed({ file, path }: Given): Packed {
  return { path: path ?? file.name, size: file.size, read: () => file.arrayBuffer() };
}

/** The zips among the loose files, and then all the files as one folder. */
async function sourcesOf(given: readonly Given[]): Promise<{ name: string; list: () => Promise<Packed[]> }[]> {
  const sources = [];
  for (const { file, path } of given) {
    const mayBeZip = path === undefined && (given.length === 1 || /\.zip$/i.test(file.name));
    if (mayBeZip && (await isZip(file).catch(() => false)))
      sources.push({ name: file.name, list: () => listZip(file) });
  }
  const name = given.find(({ path }) => path)?.path?.split("/")[0] ?? "The project";
  return [...sources, { name, list: () => Promise.resolve(given.map(packed)) }];
}

/** Opens the project that the files are or hold, as one step, and says so `about` that cause. False where there is none. */
export async function openProjectAmong(given: readonly Given[], about: string): Promise<boolean> {
  for (const { name, list } of await sourcesOf(given)) {
    try {
      const found = await findProject(await list());
      if (!found) continue;
      const tops = new Set(given.map(({ file, path }) => path?.split("/")[0] ?? file.name));
      const isWhole = tops.size === 1 || found.files.length === given.length;
      if (!isWhole) throw new Error("Open it by itself, since it replaces everything.");
      const read = await readProject(found);
      for (const files of [MANNEQUIN, ...modelsOf(read.project)]) await loading(files).done;
      const replaced = replaceProject(`Open ${name}`, read.project, read.chosenWeapon, read.chosenMount);
      const unsuited = rigFailure.peek();
      if (unsuited)
        read.warnings.push(`The rig in ${name} doesn't suit its character, so a preset stands in. ${unsuited}`);
      for (const warning of read.warnings) notify("warning", warning, about);
      notify("done", `Opened ${name}${replaced}`, about);
      return true;
    } catch (error) {
      throw new Error(`${name} can't be opened. ${messageOf(error)}`);
    }
  }
  return false;
}
