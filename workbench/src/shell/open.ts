// Sends each file that is dropped or chosen to the part that it belongs to. A bad one throws before anything changes.
import { Pattern, Rig, Weapon, type FileKind } from "boresight";
import { openPattern } from "../pattern/open";
import { isModel, openModel, openRig } from "../rig/open";
import { notify, warn } from "../state/notices";
import { editWeapon } from "../state/project";
import { shownView, type ViewName } from "./views";

export async function openWeapon([file]: File[]): Promise<void> {
  if (!file) return;
  const weapon = Weapon.read(await file.arrayBuffer(), { fileName: file.name, onWarning: warn });
  if (weapon.spray.file) {
    warn(`${file.name} takes its spray from "${weapon.spray.file}". Drop that file here too.`);
    weapon.spray.file = "";
  }
  editWeapon(`Open ${file.name}`, weapon);
  notify("done", `Opened ${file.name}.`);
}

const KINDS: Record<ViewName, { kind: Pick<FileKind<unknown>, "read">; open: (files: File[]) => Promise<void> }> = {
  range: { kind: Weapon, open: openWeapon },
  rig: { kind: Rig, open: openRig },
  pattern: { kind: Pattern, open: openPattern },
};

/** False where the file says that it is of another kind. */
function mayBe(kind: Pick<FileKind<unknown>, "read">, bytes: ArrayBuffer): boolean {
  try {
    kind.read(bytes, { onWarning: () => undefined });
    return true;
  } catch (error) {
    return !String(error).includes(" kind is ");
  }
}

/** A file that names no kind is taken for the shown view's. */
async function viewFor(file: File): Promise<ViewName> {
  if (/\.(csv|tsv)$/i.test(file.name)) return "pattern";
  const bytes = await file.arrayBuffer();
  const views = [shownView.peek(), ...(Object.keys(KINDS) as ViewName[])];
  return views.find((view) => mayBe(KINDS[view].kind, bytes)) ?? shownView.peek();
}

export async function openFiles(files: File[]): Promise<void> {
  const hasModel = files.some(isModel);
  const settings = files.filter((file) => !hasModel || /\.(json|csv|tsv)$/i.test(file.name));
  if (hasModel) {
    await openModel(files.filter((file) => !settings.includes(file)));
    shownView.value = "rig";
  }
  // A weapon goes before the pattern that it may name.
  const routed = await Promise.all(settings.map(async (file) => ({ file, view: await viewFor(file) })));
  for (const { file, view } of routed.sort((a, b) => Number(a.view === "pattern") - Number(b.view === "pattern"))) {
    await KINDS[view].open([file]);
    if (view === "rig" || shownView.peek() === "rig") shownView.value = view;
  }
}
