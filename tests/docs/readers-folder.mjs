// A folder like a reader's: a build, stand-ins for their own files, and the files that a page shows.
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { BINARY, Folder } from "../cli/support/command.mjs";

const builtIn = (name) => resolve(dirname(BINARY), "mannequin", `${name}.glb`);

/** The mannequin with its walk renamed, as a clip that aims nothing. Spaces keep the GLB's lengths true. */
function hero() {
  const walk = '"Rifle|WeaponWalk"';
  const bytes = readFileSync(builtIn("mannequin"));
  bytes.write('"Jog"'.padEnd(walk.length), bytes.indexOf(walk));
  return bytes;
}

export function readersFolder(context, page) {
  const folder = new Folder(context);
  mkdirSync(folder.path("build"));
  symlinkSync(BINARY, folder.path("build/boresight"));
  folder.write("hero.glb", hero());
  // The tutorial's downloads. A model is read by its content, whatever its extension.
  copyFileSync(builtIn("walker"), folder.path("hero.fbx"));
  for (const name of ["aim", "fire", "reload"]) symlinkSync("hero.glb", folder.path(`${name}.fbx`));
  copyFileSync(builtIn("rifle"), folder.path("gun.glb"));
  // What the workbench saves, as this manual and 0.1.0's name it.
  const takes = ["range-20270105-143059", "range"];
  for (const name of ["fight.json", ...takes.map((stem) => `${stem}.take.json`)]) {
    folder.writeTake(name, 0.5, [{ at_s: 0, target: [3, 2, 8], trigger: true }]);
  }
  for (const stem of takes) folder.text(`weapon rifle -o ${stem}-1.weapon.json`);
  for (const { file, code } of page.blocks) if (file) folder.write(file, code);
  return folder;
}
