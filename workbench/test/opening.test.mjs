// One drop applies whole or not at all, and says what it replaced.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder } from "../../tests/cli/support/command.mjs";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { expectError, showing, shownRig, until, withRigView, write } from "./rig-support.mjs";
import {
  button,
  choose,
  drop,
  expectNotice,
  reload,
  save,
  setSetting,
  weaponOf,
  weaponsOf,
  withWorkbench,
} from "./support.mjs";

const weaponFile = (name, settings) => write(`${name}.json`, { kind: "weapon", name, ...settings });
const namesOf = async (page) => (await weaponsOf(page)).map(({ name }) => name);

test("several weapons are all kept, spare an edited one, and are undone as one", () =>
  withWorkbench("pattern", async (page) => {
    await setSetting(page, "magazine.size", "41");
    const before = await weaponsOf(page);
    await drop(page, ...["smg", "pistol", "lmg"].map((name) => weaponFile(name, { equip_s: 0.7 })));
    await expectNotice(
      page,
      'Opened smg.json, pistol.json and lmg.json, in place of the weapon "Shotgun", the weapon "Pistol" and the weapon "Sniper"',
    );
    assert.deepEqual(await namesOf(page), ["Rifle", "smg", "pistol", "lmg"]);
    await button(page, "Undo").click();
    assert.deepEqual(await weaponsOf(page), before);
    await button(page, "Redo").click();

    await drop(page, ...[..."abcde"].map((name) => weaponFile(name)));
    await expectError(page, /9 weapons, and the workbench holds 8/);
    await choose(page, "Open weapon…", ...[..."abcd"].map((name) => weaponFile(name)));
    await button(page, "d").click();
    await button(page, "Remove").click();
    await reload(page);
    assert.deepEqual(await namesOf(page), ["Rifle", "smg", "pistol", "lmg", "a", "b", "c"]);
  }));

test("weapons that are added and removed while the range runs are fired there", () =>
  withWorkbench(
    "range",
    async (page) => {
      const holds = (place) =>
        until(page, (place) => workbench.range?.player.handler.shooter.result.gun.weapon === place, place);
      await holds(0);
      await drop(page, ...[..."abcde"].map((name) => weaponFile(name, { magazine: { size: 7 } })));
      await button(page, "e").click();
      await holds(4);
      await until(page, () => workbench.range.player.handler.shooter.state.gun.weapons[4].ammo < 7);
      await button(page, "Remove").click();
      await holds(3);
      assert.equal(await page.getByRole("alert").count(), 0);
    },
    { viewport: { width: 700, height: 420 } },
  ));

test("other JSON wipes nothing, in any view and through any button, but settings need no kind", () =>
  withWorkbench("pattern", async (page) => {
    const foreign = {
      "empty.json": {},
      "package.json": { name: "my-game", version: "1.0.0", scripts: { start: "vite" } },
      "named.json": { name: "my-game" },
      "player.json": { loop: true },
      "scene.json": { name: "scene", animation: { speed: 2 }, nodes: [], materials: [] },
      "deploy.json": { kind: "Deployment" },
      "list.json": [1, 2],
      "walk.json": { kind: "take", keys: [] },
      "blank.csv": "",
    };
    for (const [name, content] of Object.entries(foreign)) {
      await drop(page, write(name, content));
      await expectError(page, new RegExp(`${name}.*Nothing was opened`));
    }
    for (const name of ["Open weapon…", "Open pattern…"]) {
      await choose(page, name, write("empty.json", {}));
      await expectError(page, /empty.json isn't a weapon, rig or pattern/);
    }
    await choose(page, "Open pattern…", weaponFile("smg"));
    await expectError(page, /smg.json is a weapon, not a pattern/);
    await drop(page, write("bad.json", { magazine: { size: -5 } }));
    await expectError(page, /magazine.size is -5/);
    assert.ok(await button(page, "Undo").isDisabled());

    await drop(page, write("bare.json", { name: "carbine", magazine: { size: 12 } }));
    await button(page, "carbine").waitFor();
    await drop(page, write("climb.json", { points_deg: [[0, 1]] }));
    await expectNotice(page, /Opened climb.json, in place of the 0 points of "carbine"/);
    const { magazine, spray } = await weaponOf(page);
    assert.deepEqual([magazine.size, spray.points_deg], [12, [[0, 1]]]);
  }));

test("a weapon opens with its spray file as the command loads it, in one drop or two", (context) =>
  withWorkbench("pattern", async (page) => {
    const folder = new Folder(context);
    folder.write("once.json", {
      kind: "pattern",
      points_deg: [
        [0, 1],
        [1, 2],
      ],
    });
    folder.write("round.json", { kind: "pattern", loop: true, points_deg: [[0, 3]] });
    folder.write("table.txt", "yaw,pitch\n0,1\n0,2\n");
    await page.getByLabel("CSV rows are steps").check();
    const sprays = [
      { file: "once.json", loop: true },
      { file: "./round.json" },
      { file: "table.txt", loop: true, mode: "none" },
    ];
    for (const [index, spray] of sprays.entries()) {
      folder.write("gun.json", { kind: "weapon", name: `gun${index}`, spray });
      folder.text(`weapon gun.json -o loaded${index}.json`);
      const [weapon, pattern] = [folder.path("gun.json"), folder.path(spray.file)];
      if (index === 0) {
        await drop(page, weapon);
        await page.getByText('gun.json takes its spray from "once.json"').waitFor();
        assert.ok(await button(page, "Undo").isDisabled());
      }
      await drop(page, pattern, ...(index === 0 ? [] : [weapon]));
      await button(page, `gun${index}`).waitFor();
      const loaded = folder.readJson(`loaded${index}.json`);
      assert.ok(loaded.spray.loop);
      assert.deepEqual(JSON.parse((await save(page, "Save weapon")).text), loaded);
    }
  }));

test("a drop with one bad file changes nothing, and a good one is one step", () =>
  withRigView(async (page) => {
    await setSetting(page, "tracking.max_yaw_deg", "77");
    const [rig, weapons] = [await shownRig(page), await weaponsOf(page)];
    const [stick, smg] = [write("stick.gltf", stickFigure()), weaponFile("smg")];
    const arms = [{ name: "right", upper: "RightUpperArm", lower: "RightForearm", hand: "RightHand" }];
    const own = write("own.json", { kind: "rig", arms, mounts: [{ muzzle: { joint: "Muzzle" } }] });
    const climb = write("climb.csv", "yaw,pitch\n0,1\n");
    const cases = [
      [[write("other.json", rig)], /other.json doesn't suit stick.gltf/],
      [[write("cut.json", '{"kind": "rig", "arms": [')], /cut.json:1:/],
      [[write("package.json", { name: "game" })], /package.json isn't/],
      [[write("steep.csv", "yaw,pitch\n0,95\n")], /steep.csv:2/],
      [[write("cut.glb", "glTF")], /cut.glb can't be opened/],
      [[own, write("again.json", rig)], /one rig at a time/],
      [[climb, write("fall.csv", "yaw,pitch\n0,-1\n")], /one pattern/],
      [[climb, weaponFile("lmg")], /None of these weapons names climb.csv/],
    ];
    for (const [files, message] of cases) {
      await drop(page, stick, smg, ...files);
      await expectError(page, message);
      assert.deepEqual([await shownRig(page), await weaponsOf(page)], [rig, weapons]);
    }

    await drop(page, own, smg, climb, stick);
    await expectNotice(page, 'in place of the mannequin, its rig and the weapon "Rifle"');
    await showing(page, "stick.gltf");
    assert.equal((await shownRig(page)).arms.length, 1);
    assert.deepEqual((await weaponOf(page)).spray.points_deg, [[0, 1]]);
    await button(page, "Undo").click();
    await showing(page, "Mannequin");
    assert.deepEqual([await shownRig(page), await weaponsOf(page)], [rig, weapons]);
  }));
