// The adapter binds each joint to its own object, whatever the game does to the scene before or after.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, init, Pose, Weapon } from "boresight";
import { Character, PoseLink, WeaponAim, WeaponHandler } from "boresight/three";
import { BoxGeometry, Group, Mesh, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { realRig } from "../../tests/cli/support/command.mjs";
import { MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { builtIn, clipsReadOnce, documentOf, load, parse } from "./support/models.mjs";
import { assertHits, FRAME_S, missDeg, mixerFor, targetAt, transformsOf } from "./support/scene.mjs";

await init();

const quiet = { onWarning() {} };
const TARGET = new Vector3(3, 2, 8);
const objectsOf = (root) => root.getObjectsByProperty("isObject3D", true).slice(1);
const named = (root, name) => root.getObjectByName(name);
const rifle = { ...Weapon.builtIn("rifle"), sway: {} };

/** Puts a turned, moved and scaled group over an object, which stays where it was. */
function wrap(object) {
  const group = new Group();
  group.position.set(0.1, -0.2, 0.05);
  group.rotation.set(0.4, 1, -0.3);
  group.scale.setScalar(2);
  object.parent.add(group);
  return group.attach(object);
}

/** The mannequin, with each node's index in its extras for the test to read. */
async function numbered(edit) {
  const document = documentOf(builtIn("mannequin"));
  document.nodes.forEach((node, index) => (node.extras = { index }));
  edit(document);
  return parse(document, clipsReadOnce(edit));
}

const FILES = {
  "as it is": () => {},
  "with an empty scene after it": (document) => document.scenes.push({ nodes: [] }),
  "with an empty scene before it": (document) => (document.scene = document.scenes.unshift({}) - 1),
  "with no names": ({ nodes }) => nodes.forEach((node) => delete node.name),
  "with one name for all": ({ nodes }) => nodes.forEach((node) => (node.name = "Node")),
  "with names in its extras": ({ nodes }) => nodes.forEach((node) => (node.extras.name = "Part")),
  "with unnamed guns that share a mesh of several primitives": ({ nodes, meshes }) => {
    const guns = nodes.filter(({ name }) => Weapon.builtInNames().includes(name));
    assert.ok(meshes[guns[0].mesh].primitives.length > 1);
    for (const gun of guns) Object.assign(gun, { name: undefined, mesh: guns[0].mesh });
  },
  "with a twin in another scene": ({ nodes, scenes }) => {
    const count = nodes.length;
    const twinOf = (index) => index + count;
    for (const { children, extras, ...node } of nodes.slice()) {
      nodes.push({
        ...node,
        mesh: node.skin === undefined ? node.mesh : undefined,
        skin: undefined,
        children: children?.map(twinOf),
        extras: { index: twinOf(extras.index) },
      });
    }
    scenes.push({ nodes: scenes[0].nodes.map(twinOf) });
  },
};

const COPIES = { "the original": (scene) => scene, "SkeletonUtils.clone": clone, "Object3D.clone": (s) => s.clone() };

const EDITS = {
  nothing: () => {},
  reordered: (root) => root.traverse((object) => object.children.reverse()),
  renamed: (root) => objectsOf(root).forEach((object, index) => (object.name = `renamed${index}`)),
  "objects added first": (root) => {
    for (const object of [root, ...objectsOf(root)]) object.add(new Mesh(new BoxGeometry())).children.reverse();
  },
  "leaves removed": (root) => {
    const leaves = objectsOf(root).filter(({ children, userData }) => children.length === 0 && userData.index % 2);
    for (const leaf of leaves) leaf.removeFromParent();
  },
  "the top wrapped": (root) => root.add(new Group().add(...root.children)),
};

for (const [file, edit] of Object.entries(FILES)) {
  test(`each node of the mannequin ${file} is bound to its own object`, async () => {
    for (const [change, apply] of Object.entries(EDITS)) {
      const model = await numbered(edit);
      const copies = Object.entries(COPIES).map(([copy, copyOf]) => [copy, copyOf(model.scene)]);
      for (const [copy, scene] of copies.reverse()) {
        apply(scene);
        const character = new Character({ ...model, scene });
        const indices = model.parser.json.nodes.map((_, index) => index);
        const expected = new Map(objectsOf(scene).map((object) => [object.userData.index, object]));
        const wrong = indices.filter((index) => character.joints[index] !== expected.get(index));
        assert.deepEqual(wrong, [], `${copy}, ${change}`);
        character.dispose();
      }
    }
  });
}

test("any of a file's scenes may be the model, and one with no nodes says so", async () => {
  const model = await numbered((document) => {
    FILES["with a twin in another scene"](document);
    document.scenes.push({});
  });
  const { rig } = new WeaponAim(await load(builtIn("mannequin")));
  for (const scene of [model.scenes[0], model.scenes[1], clone(model.scenes[1])]) {
    const aim = new WeaponAim({ ...model, scene }, { rig });
    aim.update(TARGET, 0);
    assertHits(
      aim,
      TARGET,
      objectsOf(scene).find(({ userData }) => userData.name === "muzzle"),
    );
  }
  assert.throws(() => new WeaponAim({ ...model, scene: model.scenes[2] }), /none of its file's nodes/);
});

test("a renamed clone without its userData keeps its rig and clips", async () => {
  const model = await load(builtIn("mannequin"));
  const scene = clone(model.scene);
  for (const object of objectsOf(scene)) Object.assign(object, { name: "", userData: {} });
  assert.deepEqual(new WeaponAim({ ...model, scene }).rig, new WeaponAim(model).rig);
});

test("a plain clone's skin follows the clone's own bones", async () => {
  const model = await load(builtIn("mannequin"));
  const vertexOf = (root) => {
    const mesh = root.getObjectByProperty("isSkinnedMesh", true);
    root.updateMatrixWorld(true);
    return [0, 500, 1000].map((vertex) => mesh.getVertexPosition(vertex, new Vector3()).toArray());
  };
  const atRest = vertexOf(model.scene);
  const posed = [
    { ...model, scene: clone(model.scene) },
    { ...model, scene: model.scene.clone() },
    { scene: model.scene.clone(), animations: model.animations },
  ].map((each) => {
    const aim = new WeaponAim(each);
    mixerFor(aim.character).update(0.1);
    aim.update(TARGET, 0);
    return vertexOf(each.scene);
  });
  assert.notDeepEqual(posed[0], atRest);
  assert.deepEqual(posed.slice(1), [posed[0], posed[0]]);
  assert.deepEqual(vertexOf(model.scene), atRest);
});

test("a copy of the gun elsewhere doesn't take its name, and a gun that the game adds is found", async () => {
  const model = await load(builtIn("mannequin"));
  const { rig } = new WeaponAim(model);
  const scene = clone(model.scene);
  const muzzle = named(scene, "muzzle");
  named(scene, "head").add(named(scene, "rifle").clone()).children.reverse();
  const aim = new WeaponAim({ ...model, scene }, { rig });
  aim.update(TARGET, 0);
  assertHits(aim, TARGET, muzzle);

  const figure = await parse(stickFigure());
  const barrel = Object.assign(new Mesh(new BoxGeometry(0.03, 0.03, 0.6)), { name: "Carbine" });
  named(figure.scene, "RightHand").add(barrel);
  const added = new WeaponAim(figure, { muzzle: "Carbine", ...quiet });
  added.update(TARGET, 0);
  assertHits(added, TARGET, barrel);
});

test("a rig whose gun or arm isn't in the scene is refused by name", async () => {
  const { rig } = new WeaponAim(await load(builtIn("mannequin")));
  for (const [removed, message] of [
    ["rifle", /"muzzle".*scene/],
    ["hand_l", /"hand_l".*scene/],
  ]) {
    const model = await load(builtIn("mannequin"));
    named(model.scene, removed).removeFromParent();
    assert.throws(() => new WeaponAim(model, { rig }), message);
    assert.throws(() => new WeaponHandler(new Character(model), { weapons: [rifle], rig }), message);
  }
});

/** Each aims the mannequin's rifle, and returns its flags and the point that it should hit. */
const ADAPTERS = {
  WeaponAim(character) {
    const aim = new WeaponAim(character);
    mixerFor(character).update(0.1);
    return { adapter: aim, step: () => [aim.update(TARGET, 1).flags, TARGET] };
  },
  WeaponHandler(character) {
    const handler = new WeaponHandler(character, { weapons: [rifle] });
    handler.eye.set(0, 1.6, -2);
    Object.assign(handler.input.camera, { lookRight: 20, lookUp: 10, traceDistanceM: 10 });
    for (let frame = 0; frame < 60; frame++) handler.update(0.05);
    const step = () => [handler.update(1).aim.flags, handler.eye.clone().add(handler.result.camera.target)];
    return { adapter: handler, step };
  },
};

for (const [kind, make] of Object.entries(ADAPTERS)) {
  const arm = async () => {
    const model = await load(builtIn("mannequin"));
    const { adapter, step } = make(new Character(model));
    const muzzle = named(model.scene, "muzzle");
    const assertOnTarget = (what) => {
      const [flags, target] = step();
      assert.ok(flags & AimFlag.onTarget && adapter.detached === undefined, `${what}: flags ${flags}`);
      assert.ok(missDeg(adapter, target, muzzle) < MAX_AIM_ERROR_DEG, what);
    };
    return { root: model.scene, adapter, step, assertOnTarget };
  };

  test(`${kind} goes on aiming as objects are reordered, renamed, removed and put in groups`, async () => {
    const { root, assertOnTarget } = await arm();
    named(root, "foot_l").removeFromParent();
    named(root, "pistol").removeFromParent();
    for (const name of ["rifle", "muzzle", "forearm_r", "upper_arm_l"]) {
      wrap(named(root, name));
      assertOnTarget(name);
    }
    for (const change of ["the top wrapped", "reordered", "renamed", "objects added first"]) {
      EDITS[change](root);
      assertOnTarget(change);
    }
  });

  test(`${kind} flags a gun or arm that is taken away, leaves it alone, and aims again once it is back`, async () => {
    const { root, adapter, step, assertOnTarget } = await arm();
    for (const name of ["rifle", "muzzle", "hand_r", "forearm_l"]) {
      for (const holder of [new Group(), named(root, "head"), root]) {
        const object = named(root, name);
        const { parent } = object;
        holder.add(object);
        const before = transformsOf(object);
        const [flags] = step();
        assert.equal(flags & (AimFlag.onTarget | AimFlag.detached), AimFlag.detached, name);
        assert.ok(named(object, adapter.detached), `${adapter.detached} is part of ${name}`);
        assert.deepEqual(transformsOf(object), before);
        parent.add(object);
        assertOnTarget(name);
      }
    }
  });
}

test("a gun that the game places by its matrix is aimed where it is", async () => {
  const { scene } = await parse(stickFigure());
  const aim = new WeaponAim(scene);
  const muzzle = named(scene, "Muzzle");
  muzzle.matrixAutoUpdate = false;
  muzzle.matrix.makeRotationY(0.2).setPosition(0, 0.1, 0.4);
  aim.update(TARGET, FRAME_S);
  assertHits(aim, TARGET, muzzle);
  assert.ok(muzzle.position.distanceTo(new Vector3(0, 0.1, 0.4)) < 1e-12);
});

test("a PoseLink knows of a move that came before it, and refuses another skeleton's pose", async () => {
  const character = new Character(await parse(stickFigure()));
  const [muzzle, index] = [character.joint("Muzzle"), character.skeleton.find("Muzzle")];
  character.joint("Head").add(muzzle);
  const link = new PoseLink(character.joints);
  link.read(new Pose(character.skeleton));
  assert.deepEqual(
    [...character.joints.keys()].filter((joint) => link.isDetached(joint)),
    [index],
  );
  const other = new Pose(new Character(await load(builtIn("mannequin"))).skeleton);
  assert.throws(() => link.read(other), RangeError);
  assert.throws(() => new PoseLink(character.joints, [99]), RangeError);
});

const rogue = realRig("rogue/Rogue.glb");

test("the Rogue's crossbow hits without the other parts, and from another parent", { skip: rogue.skip }, async () => {
  for (const removed of ["1H_Crossbow", "Rogue_Head", "Knife"]) {
    const model = await load(rogue.path);
    named(model.scene, removed).removeFromParent();
    const crossbow = named(model.scene, "2H_Crossbow");
    const aim = new WeaponAim(model, { muzzle: "2H_Crossbow", ...quiet });
    mixerFor(aim.character).update(0.1);
    const target = targetAt(aim, 30, 10, 8);
    aim.update(target, 0);
    assertHits(aim, target, crossbow, removed);
    named(model.scene, "handr").attach(crossbow);
    aim.update(target, 0);
    assertHits(aim, target, crossbow, `${removed}, from the hand`);
  }
});
