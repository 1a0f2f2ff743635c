// Opens a pattern file or a CSV as the chosen weapon's spray.
import { Pattern, Weapon } from "boresight";
import { warn } from "../state/notices";
import { editWeapon, weapon } from "../state/project";

export async function openPattern([file]: File[]): Promise<void> {
  if (!file) return;
  const read = /\.json$/i.test(file.name) ? Pattern.read : Pattern.readCsv;
  const { points_deg, loop } = read(await file.arrayBuffer(), { fileName: file.name, onWarning: warn });
  editWeapon(`Open ${file.name}`, Weapon.set(weapon.peek(), "spray", { mode: "pattern", points_deg, loop }));
}
