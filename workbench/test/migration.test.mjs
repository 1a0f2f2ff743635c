// What release 0.1.0 stored opens whole. Each test writes the records as that release did.
/* global indexedDB, localStorage, workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, Rig, Weapon } from "boresight";
import { Character } from "boresight/three";
import { Group, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { assertNear, Folder } from "../../tests/cli/support/command.mjs";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { pairsOf } from "./project-support.mjs";
import { FBX_SPACES, fbxFigureIn, fbxGunIn } from "./rig-models.mjs";
import { assertAims, assertSameRig, showing, shownRig, withRigView } from "./rig-support.mjs";
import {
  button,
  drop,
  expectNotice,
  field,
  openTab,
  reload,
  save,
  setSetting,
  type,
  weaponOf,
  weaponsOf,
} from "./support.mjs";

await init();
const WEAPONS = [
  Weapon.write(Weapon.builtIn("rifle")),
  readFileSync("tests/fixtures/format-1/weapon.json", "utf8"),
  Weapon.write({ name: "Mine" }),
];

const model = (name, content) => ({ name, bytes: [...Buffer.from(content)] });

async function storeAsBefore(page, { settings, character, gun, rescued }) {
  const store = (given) =>
    new Promise((resolve) => {
      if (given.rescued) localStorage.setItem("boresight-workbench-rescued", JSON.stringify(given.rescued));
      indexedDB.open("boresight-workbench").onsuccess = ({ target }) => {
        const store = target.result.transaction("project", "readwrite").objectStore("project");
        if (given.settings) store.put(given.settings, "settings");
        for (const role of ["character", "gun"]) {
          const { name, bytes } = given[role] ?? {};
          store.put(name && { name, files: { [name]: Uint8Array.from(bytes).buffer } }, role);
        }
        store.transaction.oncomplete = resolve;
      };
    });
  await page.evaluate(store, { settings, character, gun, rescued });
  await reload(page);
}

/** As FBXLoader alone gives it. */
function loadPlainly(bytes) {
  const top = new FBXLoader().parse(new Uint8Array(bytes).buffer, "");
  return { scene: "ID" in top ? new Group().add(top) : top, animations: [] };
}

test("the weapons, models, rig, choices and target open, and later edits stay", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("stick.gltf", stickFigure());
    folder.text(
      "setup stick.gltf --attach pistol --set attach.left_handed=true --set tracking.max_yaw_deg=71 -o rig.json",
    );
    const [setup, target] = [{ clip: -1, attach: { leftHanded: true } }, [0.5, 1.5, 4]];
    await storeAsBefore(page, {
      settings: { weapons: WEAPONS, chosenWeapon: 2, rig: folder.read("rig.json").toString(), setup, target },
      character: model("stick.gltf", folder.read("stick.gltf")),
      gun: model("Pistol", readFileSync("build/mannequin/pistol.glb")),
    });
    await showing(page, "stick.gltf", "Pistol");
    assert.deepEqual(
      await weaponsOf(page),
      WEAPONS.map((text) => Weapon.read(text)),
    );
    assert.equal((await weaponOf(page)).name, "Mine");
    assert.equal((await save(page, "Save rig")).text, folder.read("rig.json").toString());
    const { target: kept, mountSlots } = await page.evaluate(() => workbench.project.value);
    assert.deepEqual([mountSlots[0].setup, kept], [setup, target]);
    assert.ok(await field(page, "Left-handed").isChecked());

    await setSetting(page, "tracking.max_yaw_deg", "66");
    await reload(page);
    await showing(page, "stick.gltf", "Pistol");
    assert.equal((await shownRig(page)).tracking.max_yaw_deg, 66);
    assert.equal(await button(page, "Bring back").count(), 0);
  }));

test("a rig that 0.1.0 made opens whole, and its hands follow a change to the gun's length", (context) =>
  withRigView(async (page) => {
    const text = readFileSync("tests/fixtures/rigs-0.1.0/mannequin-rifle.json", "utf8");
    await storeAsBefore(page, {
      settings: { weapons: WEAPONS, chosenWeapon: 0, rig: text, setup: { clip: -1 } },
      gun: model("Rifle", readFileSync("build/mannequin/rifle.glb")),
    });
    await showing(page, "Mannequin", "Rifle");
    assert.deepEqual(await pairsOf(page), { Rifle: "Rifle" });
    assert.equal((await save(page, "Save rig")).text, Rig.write(Rig.read(text)));
    await assertAims(page);

    await type(page, "Length", "0.7");
    await expectNotice(page, /stances and grips were made afresh/);
    const folder = new Folder(context);
    folder.text("setup mannequin --attach rifle --rest-pose --set attach.length_m=0.7 -o new.json");
    const holdOf = ({ mounts: [{ attachment, stance, low_ready }] }) => ({ attachment, stance, low_ready });
    const rig = await shownRig(page);
    assertSameRig(holdOf(rig), holdOf(folder.readJson("new.json")));
    assert.deepEqual([rig.mounts[0].solids, rig.mounts[0].contacts_m.length, rig.hips.joint], [[], 3, ""]);
    await assertAims(page);
  }));

test("settings that were rescued to localStorage outrank the database's, and another character's rig is kept", () =>
  withRigView(async (page) => {
    const rig = Rig.write(await shownRig(page));
    await storeAsBefore(page, {
      settings: { weapons: WEAPONS, chosenWeapon: 0 },
      rescued: { weapons: [...WEAPONS].reverse(), chosenWeapon: 0, rig },
      character: model("stick.gltf", JSON.stringify(stickFigure())),
    });
    await showing(page, "stick.gltf");
    await assertAims(page);
    assert.equal((await weaponOf(await openTab(page.context(), "pattern"))).name, "Mine");
    assert.equal((await save(page, "Save the kept rig")).text, rig);
  }));

for (const name of ["centimetres", "zUpInches"]) {
  test(`a rig for an FBX character and gun in ${name} comes into the command's space, stored or from a file`, (context) =>
    withRigView(async (page) => {
      const [folder, space] = [new Folder(context), FBX_SPACES[name]];
      folder.write("hero.fbx", fbxFigureIn(space).binary());
      folder.write("gun.fbx", fbxGunIn(space).binary());
      const [hero, gun] = ["hero.fbx", "gun.fbx"].map((file) => folder.read(file));
      const [forward, up] = name === "centimetres" ? ["positive_z", "positive_y"] : ["negative_y", "positive_z"];
      const attach = { forward, up, lengthM: 0.25 };
      const old = new Character(loadPlainly(hero)).proposeHolding(loadPlainly(gun), { attach }).rig;
      old.eye = { joint: "", position: space.place([0, 1.7, 0.1]) };
      old.mounts[0].name = old.mounts[0].gun.name = "sidearm";
      old.mask.joints = [{ joint: "#6", weight: 1 }];
      const settings = {
        weapons: WEAPONS,
        chosenWeapon: 0,
        rig: Rig.write(old),
        setup: { attach },
        target: space.place([1, 2, 5]),
      };
      await storeAsBefore(page, { settings, character: model("hero.fbx", hero), gun: model("gun.fbx", gun) });
      await showing(page, "hero.fbx", "gun.fbx");
      assert.deepEqual(Object.values(await pairsOf(page)), ["gun.fbx"]);

      const changes =
        '--set attach.length_m=0.25 --set eye.joint= --set eye.position=0,1.7,0.1 --set mask.joints=[{joint:"#6"}]';
      folder.text(
        "setup hero.fbx --attach gun.fbx --set mounts[0].name=sidearm --set mounts[0].gun.name=sidearm -o new.json",
        changes,
      );
      assertSameRig(await shownRig(page), folder.readJson("new.json"));
      const target = new Vector3(...(await page.evaluate(() => workbench.project.value.target)));
      assertNear(target.distanceTo(new Vector3(1, 2, 5)), 0, 1e-5, "the target's move");
      assert.equal(await field(page, "Barrel points").inputValue(), "positive_z");
      await assertAims(page);

      folder.write("old.json", Rig.write(old));
      await drop(page, folder.path("old.json"));
      await expectNotice(page, /old.json was in the FBX file's own units/);
      assertSameRig(await shownRig(page), folder.readJson("new.json"));
    }));
}
