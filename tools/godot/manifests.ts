// Checks that the add-on's two manifests agree with the build.
import { readFileSync } from "node:fs";

export const ADDON = "godot/addons/boresight";

/** Of each system, as Godot's feature tags and the build's platforms both name it. */
const LIBRARIES: Record<string, string | undefined> = {
  windows: "boresight_godot.dll",
  linux: "libboresight_godot.so",
  macos: "libboresight_godot.dylib",
};

function firstMatch(file: string, pattern: RegExp): string {
  const match = pattern.exec(readFileSync(file, "utf8"))?.[1];
  if (match === undefined) throw new Error(`${file} has nothing like ${String(pattern)}.`);
  return match;
}

function disagreement(file: string, what: string, actual: string, expected: string): string[] {
  return actual === expected ? [] : [`${file}: ${what} should be:\n${expected}`];
}

/** Such as `linux.single.arm64 = "bin/linux-arm64/libboresight_godot.so"`. The extension's vectors are of floats. */
function libraryLine(platform: string): string {
  const [system = "", ...processor] = platform.split("-");
  return `${[system, "single", ...processor].join(".")} = "bin/${platform}/${LIBRARIES[system] ?? "?"}"`;
}

export function manifestFaults(files: string[]): string[] {
  const extension = `${ADDON}/boresight.gdextension`;
  const plugin = files.find((file) => file.startsWith(ADDON) && file.endsWith("/plugin.cfg"));
  if (!plugin) return [`${ADDON} has no plugin.cfg.`];
  const version = firstMatch("CMakeLists.txt", /^project\(boresight VERSION (\S+)/m);
  const entry = firstMatch("godot/src/main.c", /^EXPORTED bool (\w+)/m);
  const platforms = firstMatch("scripts/build-native", /^all_platforms=\((.*)\)/m).split(" ");
  const libraries = firstMatch(extension, /^\[libraries\]([^[]*)/m).trim();
  return [
    ...disagreement(plugin, "version", firstMatch(plugin, /^version="(.*)"/m), version),
    ...disagreement(extension, "entry_symbol", firstMatch(extension, /^entry_symbol = "(.*)"/m), entry),
    ...disagreement(extension, "[libraries]", libraries, platforms.map(libraryLine).join("\n")),
  ];
}
