// Opens the files of one drop or one choice. All are read and checked first, and then applied as one edit.
import { batch } from "@preact/signals";
import { csvDeltas, replacements } from "../pattern/edits";
import { isModel, loadScene, openInScene, type Role } from "../rig/open";
import { showEdited } from "../rig/scene-edit";
import { dismissAbout, listOf, messageOf, notify } from "../state/notices";
import { chosenWeapon, edit, project, weaponIndex } from "../state/project";
import { answered, enterTyped } from "../state/typing";
import { isSprayOf, placeWeapons, withSprayFile } from "./open-weapons";
import { readPattern, readSettings, type Bytes, type SettingsFile } from "./settings-files";
import { shownView } from "./views";

/** What a button asks for. */
type Wanted = SettingsFile["kind"] | Role;

const OPENING = "opening";

/** A drop that lacks a weapon's spray file, which may be in another folder, and so come in the next. */
let incomplete: { files: Bytes[]; lacks: (file: Bytes) => boolean } | undefined;
let lastOpening = Promise.resolve();

function ofKind<Kind extends SettingsFile["kind"]>(
  files: SettingsFile[],
  kind: Kind,
): (SettingsFile & { kind: Kind })[] {
  return files.filter((file): file is SettingsFile & { kind: Kind } => file.kind === kind);
}

/** Beside a model, any file that isn't named as settings may be its buffer or image. */
function readAll(files: Bytes[], wanted?: Wanted): { settings: SettingsFile[]; ofModels: Bytes[] } {
  const isJson = ({ name }: Bytes): boolean => /\.json$/i.test(name);
  const hasModel = files.some(isModel);
  const json = new Map(files.filter(isJson).map((file) => [file, readSettings(file)]));
  const weapons = ofKind([...json.values()], "weapon");
  const settings: SettingsFile[] = [];
  const ofModels: Bytes[] = [];
  for (const file of files.filter((each) => !weapons.some((weapon) => isSprayOf(weapon, each)))) {
    const isTable = /\.(csv|tsv)$/i.test(file.name) || (wanted === "pattern" && !isJson(file));
    if (isTable) settings.push(readPattern(file, csvDeltas.peek()));
    else if (hasModel && !isJson(file)) ofModels.push(file);
    else settings.push(json.get(file) ?? readSettings(file));
  }
  return { settings, ofModels };
}

async function open(given: Bytes[], wanted?: Wanted): Promise<void> {
  const isContinued = incomplete && given.some(incomplete.lacks);
  const files = isContinued ? [...(incomplete?.files ?? []), ...given] : given;
  incomplete = undefined;
  const role = wanted === "character" || wanted === "gun" || wanted === "clips" ? wanted : undefined;
  if (role && !files.some(isModel)) throw new Error("None of these files is a GLB, glTF, VRM, FBX or OBJ model.");
  const { settings, ofModels } = readAll(files, wanted);
  const [first] = settings;
  if (wanted && !role && !isContinued && first && ofKind(settings, wanted as SettingsFile["kind"]).length === 0) {
    throw new Error(`${first.name} is a ${first.kind}, not a ${wanted}.`);
  }

  const weapons = ofKind(settings, "weapon").map((weapon, _, all) => withSprayFile(weapon, all, files));
  const lacking = weapons.filter((weapon) => weapon.settings.spray.file);
  if (lacking.length > 0) {
    incomplete = { files, lacks: (file) => lacking.some((weapon) => isSprayOf(weapon, file)) };
    const needs = lacking.map(({ name, settings }) => `${name} takes its spray from "${settings.spray.file}".`);
    notify("warning", `${needs.join(" ")} Drop that file here too, and they will open together.`, OPENING);
    return;
  }

  const [rigs, patterns] = [ofKind(settings, "rig"), ofKind(settings, "pattern")];
  const models = ofModels.length + rigs.length > 0 ? await loadScene(ofModels, role) : undefined;
  // Nothing waits from here on, so no other edit can come between reading the project and changing it.
  const placed = placeWeapons(weapons, patterns, project.peek(), weaponIndex.peek());
  const scene = models && openInScene({ ...project.peek(), ...placed.changes }, models, rigs, role);
  const hasWeapons = weapons.length + patterns.length > 0;
  const names = listOf(files.filter((file) => isModel(file) || !ofModels.includes(file)).map(({ name }) => name));
  batch(() => {
    edit(`Open ${names}`, scene?.changes ?? placed.changes);
    if (hasWeapons) {
      chosenWeapon.value = placed.shown;
      replacements.value++;
    }
    if (scene) showEdited(scene);
    if (scene) shownView.value = "rig";
    else if (shownView.peek() === "rig") shownView.value = weapons.length > 0 ? "range" : "pattern";
  });
  const replaced = listOf([...(scene?.replaced ?? []), ...placed.replaced]);
  const warnings = [...[...weapons, ...patterns, ...rigs].flatMap((file) => file.warnings), ...(scene?.warnings ?? [])];
  for (const warning of warnings) notify("warning", warning, OPENING);
  const opened = replaced ? `Opened ${names}, in place of ${replaced}. Undo goes back.` : `Opened ${names}.`;
  notify("done", [opened, ...(scene?.notes ?? [])].join(" "), OPENING);
}

/** Drops apply in the order that they were made, however long each takes to read. */
export function openFiles(files: File[], wanted?: Wanted): void {
  if (files.length === 0) return;
  enterTyped();
  const read = async (file: File): Promise<Bytes> => ({ name: file.name, bytes: await file.arrayBuffer() });
  lastOpening = lastOpening
    .then(answered)
    .then(async () => {
      dismissAbout(OPENING);
      await open(await Promise.all(files.map(read)), wanted);
    })
    .catch((error: unknown) => {
      notify("error", `${messageOf(error).replace(/\.?$/, ".")} Nothing was opened.`, OPENING);
    });
}

/** `accept` lists endings, such as ".json,.csv". */
export function chooseFiles(wanted?: Wanted, accept = ""): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => openFiles([...(input.files ?? [])], wanted);
  input.click();
}
