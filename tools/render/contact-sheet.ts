// Has each character of pairings.json hold each gun, and renders a sheet a character: a row a gun, a column a view.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { runCommand, userPath } from "../command";
import { drawToFile, fileUrl } from "./browser";
import type { Report, Subject } from "./job";
import { readSize, readViews } from "./options";
import pairings from "./pairings.json";

type Character = (typeof pairings.characters)[number];
type Gun = (typeof pairings.guns)[number];

const BINARY = resolve(process.env.BORESIGHT ?? "build/boresight");
const RIGS = resolve(process.env.BORE_TEST_RIGS ?? "../shared/rigs");
// So far ahead that the gun is level, however tall the character is.
const TARGET = { height: 1.5, distance: 100 };

/** A file in the rigs folder, or else the name of something built in. */
function operandOf({ name, file }: Character | Gun): string {
  return file === undefined ? name : join(RIGS, file);
}

function isPresent(entry: Character | Gun): boolean {
  const present = entry.file === undefined || existsSync(operandOf(entry));
  if (!present) console.error(`Skipping ${entry.name}: there is no ${operandOf(entry)}.`);
  return present;
}

/** A pairing that fails is left off the sheet, and fails the whole command once the rest are drawn. */
function hold(character: Character, gun: Gun, folder: string): (Subject & { path: string }) | undefined {
  const name = `${character.name}+${gun.name}`;
  const path = join(folder, `${name}.glb`);
  const target = [0, TARGET.height, character.facesZ * TARGET.distance].join();
  const words = ["aim", operandOf(character), ...character.options, "--attach", operandOf(gun), "--target", target];
  const { error, status, stdout, stderr } = spawnSync(BINARY, [...words, "-o", path, "--json"], { encoding: "utf8" });
  if (error) throw new Error(`${BINARY} didn't run. Build it with "make".`, { cause: error });
  if (status !== 0) {
    console.error(`${name}: ${stderr.trim()}`);
    process.exitCode = 1;
    return undefined;
  }
  return { name, path, url: fileUrl(path), report: JSON.parse(stdout) as Report, turnRound: character.facesZ < 0 };
}

await runCommand("contact-sheet", async () => {
  const text = { type: "string" } as const;
  const { values } = parseArgs({ options: { only: text, views: text, size: text, output: { ...text, short: "o" } } });
  const filter = new RegExp(values.only ?? "");
  const views = readViews(values.views ?? "front,side,eye", true);
  const sizePx = readSize(values.size ?? "320");
  const folder = values.output === undefined ? resolve("build/contact-sheet") : userPath(values.output);
  const guns = pairings.guns.filter(isPresent);
  const sheets = pairings.characters
    .filter(isPresent)
    .map((character) => ({
      character,
      held: guns.filter(({ name }) => (character.onlyGun ?? name) === name && filter.test(`${character.name}+${name}`)),
    }))
    .filter(({ held }) => held.length > 0);
  if (sheets.length === 0) throw new Error(`No pairing matches ${String(filter)}. Their names are like godette+rifle.`);

  mkdirSync(folder, { recursive: true });
  for (const { character, held } of sheets) {
    const models = held.flatMap((gun) => hold(character, gun, folder) ?? []);
    if (models.length === 0) continue;
    const job = { models, clip: "last", timesS: [0], views, sizePx, upperBody: true };
    const paths = models.map(({ path }) => path);
    await drawToFile(job, paths, join(folder, `${character.name}.png`));
  }
});
