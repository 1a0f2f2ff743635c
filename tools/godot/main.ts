// Checks what can be checked of the Godot add-on, its demo and its tests without Godot. Run it from the project's root.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { runCommand } from "../command";
import { ADDON, manifestFaults } from "./manifests";
import { layoutFaults, missingTypes, namedPaths, parse, syntaxErrors, type Finding, type NamedPath } from "./scripts";

/** A set, since an exported game tells capitals from small letters even where the disk doesn't. */
const files = new Set(readdirSync("godot", { recursive: true, encoding: "utf8" }).map((name) => `godot/${name}`));

/** Undefined for a file that is put in a project only as that is assembled, such as a model. */
function sourceOf(owner: string, path: string): string | undefined {
  if (path.startsWith("res://addons/boresight/")) return path.replace("res://", "godot/");
  if (owner.startsWith(ADDON) || !path.includes("://")) return posix.join(posix.dirname(owner), path);
  const isDemoSource = owner.startsWith("godot/demo/") && /\.(gd|tscn)$/.test(path);
  return isDemoSource ? path.replace("res://", "godot/demo/") : undefined;
}

function missingFiles(owner: string, paths: NamedPath[]): Finding[] {
  return paths.flatMap(({ line, path }) => {
    const source = sourceOf(owner, path);
    const isThere =
      source === undefined || (files.has(source) && (source.startsWith(ADDON) || !owner.startsWith(ADDON)));
    return isThere ? [] : [{ line, message: `There is no ${path}.` }];
  });
}

function checkScript(file: string, text: string): Finding[] {
  const root = parse(text);
  const types = file.startsWith("godot/tests/") ? [] : missingTypes(root);
  return [...syntaxErrors(root), ...layoutFaults(text, root), ...types, ...missingFiles(file, namedPaths(root))];
}

/** A scene, a resource, a project or a plugin's manifest. */
function checkSettings(file: string, text: string): Finding[] {
  const paths = text.split("\n").flatMap((line, index) => {
    const matches = [...line.matchAll(/(?<=^script=")[^"]+|(?<=")res:\/\/[^"]+/g)];
    return matches.map(([path]) => ({ line: index + 1, path }));
  });
  return missingFiles(file, paths);
}

function faultsIn(file: string): string[] {
  const check = file.endsWith(".gd") ? checkScript : /\.(tscn|tres|godot|cfg)$/.test(file) && checkSettings;
  const findings = check ? check(file, readFileSync(file, "utf8")) : [];
  return findings.sort((a, b) => a.line - b.line).map(({ line, message }) => `${file}:${line}: ${message}`);
}

await runCommand("lint-godot", () => {
  // Godot's editor leaves its caches in .godot, in a project that was opened in place.
  const sources = [...files].filter((file) => !file.includes("/.godot")).sort();
  const faults = [...sources.flatMap(faultsIn), ...manifestFaults(sources)];
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
  return Promise.resolve();
});
