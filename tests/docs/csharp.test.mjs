// Follows docs/csharp.md as a reader would, outside the checkout, with the package that "make csharp" built.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { env } from "node:process";
import { test } from "node:test";
import { Folder } from "../cli/support/command.mjs";
import { CC, CSHARP_PAGE, run } from "./blocks.mjs";
import { inRepository, readPage, textOf } from "./pages.mjs";

const { blocks } = readPage(CSHARP_PAGE);
const codeIn = (language) => blocks.filter((block) => block.language === language).map(({ code }) => code);
const DOTNET = inRepository("scripts/dotnet");

/** What a reader's engine would supply. */
const GIVEN = `using Boresight;
static class Given
{
    static readonly MeshData[] Boxes = Boresight.Tests.Figure.RifleMeshes();
    public static Vec3[] gunPositions = Boxes.SelectMany(box => box.Positions.ToArray()).ToArray();
    public static int[] gunTriangles = Boxes
        .SelectMany((box, i) => box.Indices.ToArray().Select(corner => i * box.Positions.Length + corner))
        .ToArray();
}`;

/** The project goes in a folder of its own, with no feed but the one that the page names, and no cached package. */
function startProject(t) {
  const folder = new Folder(t);
  env.NUGET_PACKAGES = folder.path("packages");
  folder.write("NuGet.config", textOf("csharp/NuGet.config"));
  folder.write(
    "Directory.Build.props",
    "<Project><PropertyGroup><TreatWarningsAsErrors>true</TreatWarningsAsErrors></PropertyGroup></Project>",
  );
  mkdirSync(folder.path("build"));
  symlinkSync(inRepository("build/nuget"), folder.path("build/nuget"));
  return folder;
}

test(CSHARP_PAGE, async (t) => {
  const folder = startProject(t);
  const commands = codeIn("sh").flatMap((code) => code.split("\n").filter((line) => line.startsWith("dotnet ")));
  const follow = (line) => run(folder, "sh", "-c", line.replace("dotnet", `'${DOTNET}'`));
  const program = codeIn("csharp").join("\n");

  await t.test("its blocks are one program, which prints what their comments say", () => {
    commands.slice(0, -1).forEach(follow);
    folder.write("game/Program.cs", `using static Given;\n${program}`);
    folder.write("game/Given.cs", GIVEN);
    folder.write("game/Figure.cs", textOf("csharp/Tests/Support/Figure.cs"));
    const promised = [...program.matchAll(/\/\/ Prints: (.*)/g)].map(([, line]) => line);
    assert.deepEqual(follow(commands.at(-1)).trim().split("\n"), promised);
  });

  const output = folder.path("game/bin/Debug/net8.0");
  const libraries = () => readdirSync(output, { recursive: true }).filter((path) => /native\/.*boresight\./.test(path));
  const failure = () => spawnSync(DOTNET, [`${output}/game.dll`], { cwd: folder.root, encoding: "utf8" }).stderr;

  await t.test("a native library of another release is refused", () => {
    folder.write("old.c", 'const char *bore_ffi_version(void) { return "0.0.1"; }\n');
    for (const path of libraries()) run(folder, CC, "-shared", "-fPIC", "old.c", "-o", `${output}/${path}`);
    assert.match(failure(), /the native library is 0\.0\.1/);
  });

  await t.test("a missing one is named, with where it goes", () => {
    for (const path of libraries()) rmSync(`${output}/${path}`);
    assert.match(failure(), /libboresight\.so .* beside Boresight\.Managed\.dll/);
  });
});
