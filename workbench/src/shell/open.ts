// Opens the files of one drop or one choice. All are read and checked first, and then applied as one edit.
import { batch } from "@preact/signals";
import { csvDeltas, replacements } from "../pattern/edits";
import { MissingBuffers } from "../models/load";
import { isModel, loadScene, openInScene, type Role } from "../scene/open";
import { showEdited } from "../scene/scene-edit";
import { dismissAbout, listOf, messageOf, notify } from "../state/notices";
import { chosenWeapon, edit, project, weaponIndex } from "../state/project";
import { answered, enterTyped } from "../state/typing";
import { readGiven, takeDrop, type Given } from "./dropped";
import { isCompanion, nothingIn, refusalOf } from "./file-kinds";
import { joinLateFiles, stillMissing, withJoined, type Joined } from "./late-files";
import { placeWeapons, withSprayFile } from "./open-weapons";
import { hasSameName } from "./paths";
import { openProjectAmong } from "./project-file";
import type { Bytes, SettingsFile } from "./settings-files";
import { sortFiles, withoutStrays } from "./sort-files";
import { shownView } from "./views";

/** What a button asks for. */
type Wanted = SettingsFile["kind"] | Role;

const OPENING = "opening";

/** A drop that lacks a weapon's spray file or a model's buffer, which may be in another folder, and so come in the next. */
let incomplete: { files: Bytes[]; wanted?: Wanted; lacks: string[] } | undefined;
let lastOpening = Promise.resolve();

function ofKind<Kind extends SettingsFile["kind"]>(
  files: SettingsFile[],
  kind: Kind,
): (SettingsFile & { kind: Kind })[] {
  return files.filter((file): file is SettingsFile & { kind: Kind } => file.kind === kind);
}

/** Takes what `open` has left of a drop. `joined` are the project's models that it gave images or materials. */
async function openAll(
  files: Bytes[],
  wanted: Wanted | undefined,
  joined: Joined,
  isContinued: boolean,
): Promise<void> {
  const role = wanted === "character" || wanted === "gun" || wanted === "clips" ? wanted : undefined;
  const sorted = sortFiles(files, { isWanted: wanted === "pattern", hasDeltas: csvDeltas.peek() });
  const { settings, ofModels } = sorted;
  if (role && !files.some(isModel) && joined.size === 0) {
    throw new Error("None of these files is a GLB, glTF, VRM, FBX or OBJ model.");
  }
  if (sorted.names.length + joined.size === 0) {
    const companion = files.find(isCompanion);
    throw companion ? refusalOf(companion) : nothingIn(files[0]?.path?.split("/")[0] ?? "");
  }
  const [first] = settings;
  if (wanted && !role && !isContinued && first && ofKind(settings, wanted as SettingsFile["kind"]).length === 0) {
    throw new Error(`${first.name} is a ${first.kind}, not a ${wanted}.`);
  }

  const weapons = ofKind(settings, "weapon").map((weapon, _, all) => withSprayFile(weapon, all, files));
  const lacking = weapons.filter((weapon) => weapon.settings.spray.file);
  if (lacking.length > 0) {
    incomplete = { files, wanted, lacks: lacking.map(({ settings }) => settings.spray.file) };
    const needs = lacking.map(({ name, settings }) => `${name} takes its spray from "${settings.spray.file}".`);
    notify("warning", `${needs.join(" ")} Drop that file here too, and they will open together.`, OPENING);
    return;
  }

  const [rigs, patterns] = [ofKind(settings, "rig"), ofKind(settings, "pattern")];
  const models = ofModels.length + rigs.length > 0 ? await loadScene(ofModels, role) : undefined;
  // Nothing waits from here on, so no other edit can come between reading the project and changing it.
  const placed = placeWeapons(weapons, patterns, project.peek(), weaponIndex.peek());
  const changes = { ...placed.changes, ...(joined.size > 0 && withJoined(project.peek(), joined)) };
  const scene = models && openInScene({ ...project.peek(), ...changes }, models, rigs, role);
  const hasWeapons = weapons.length + patterns.length > 0;
  const names = listOf([
    ...sorted.names,
    ...[...joined.keys()].map(({ name }) => `the images and materials of ${name}`),
  ]);
  batch(() => {
    edit(`Open ${names}`, scene?.changes ?? changes);
    if (hasWeapons) {
      chosenWeapon.value = placed.shown;
      replacements.value++;
    }
    if (scene) showEdited(scene);
    if (scene) shownView.value = "rig";
    else if (hasWeapons && shownView.peek() === "rig") shownView.value = weapons.length > 0 ? "range" : "pattern";
  });
  const replaced = listOf([...(scene?.replaced ?? []), ...placed.replaced]);
  const warnings = [...[...weapons, ...patterns, ...rigs].flatMap((file) => file.warnings), ...(scene?.warnings ?? [])];
  for (const warning of [...warnings, ...stillMissing(joined)]) notify("warning", warning, OPENING);
  const opened = replaced ? `Opened ${names}, in place of ${replaced}. Undo goes back.` : `Opened ${names}.`;
  notify("done", [opened, ...(scene?.notes ?? [])].join(" "), OPENING);
}

async function open(given: Bytes[], wanted?: Wanted): Promise<void> {
  const earlier = incomplete;
  const isAwaited = given.some(({ name }) => earlier?.lacks.some((address) => hasSameName(address, name)));
  const joined = await joinLateFiles(isAwaited || given.some(isModel) ? [] : given.filter(isCompanion));
  // A model's images may come before the buffer that it waits for.
  const isContinued = earlier && !given.some(isModel) && (isAwaited || (joined.size === 0 && given.every(isCompanion)));
  const kept = isContinued ? earlier.files.filter(({ name }) => !given.some((file) => file.name === name)) : [];
  const files = joined.size > 0 ? given.filter((file) => !isCompanion(file)) : [...kept, ...given];
  const asked = isContinued ? earlier.wanted : wanted;
  if (!isContinued) incomplete = undefined;
  try {
    await openAll(files, asked, joined, Boolean(isContinued));
    if (incomplete === earlier) incomplete = undefined;
  } catch (error) {
    if (!(error instanceof MissingBuffers)) throw error;
    incomplete = { files, wanted: asked, lacks: error.addresses };
    notify("warning", error.message, OPENING);
  }
}

/** Drops apply in the order that they were made, however long each takes to read. */
function enqueue(list: () => Promise<Given[]>, wanted?: Wanted): void {
  enterTyped();
  lastOpening = lastOpening
    .then(answered)
    .then(async () => {
      dismissAbout(OPENING);
      const listed = await list();
      if (await openProjectAmong(listed, OPENING)) return;
      const given = await Promise.all(listed.map(readGiven));
      if (given.length > 0) await open(withoutStrays(given), wanted);
    })
    .catch((error: unknown) => {
      notify("error", `${messageOf(error).replace(/\.?$/, ".")} Nothing was opened.`, OPENING);
    });
}

export function openFiles(files: File[], wanted?: Wanted): void {
  if (files.length > 0) enqueue(() => Promise.resolve(files.map((file) => ({ file }))), wanted);
}

export function openDrop(transfer: DataTransfer): void {
  enqueue(takeDrop(transfer));
}

/** `accept` lists endings, such as ".json,.csv". */
export function chooseFiles(wanted?: Wanted, accept = ""): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => openFiles([...(input.files ?? [])], wanted);
  input.click();
}
