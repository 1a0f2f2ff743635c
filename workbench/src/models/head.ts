// Leaves a character's head out of a picture that is drawn from its own eye.
import type { Rig } from "boresight";
import type { Character } from "boresight/three";
import { Box3, BufferGeometry, Mesh, SkinnedMesh, Vector3, type Object3D } from "three";

/** A vertex that the head moves by less than this is the collar's or the shoulder's. */
const LEAST_HEAD_WEIGHT = 0.2;

function branchOf(joint: Object3D): Set<Object3D> {
  const branch = new Set<Object3D>();
  joint.traverse((object) => branch.add(object));
  return branch;
}

/** The last joint that looks, or else the eye's own. One that carries an arm or a gun is no head. */
function findHead(character: Character, { body, eye, arms, mounts }: Rig): Object3D | undefined {
  const joints = (names: (string | undefined)[]): Object3D[] =>
    names.flatMap((name) => (name ? character.joint(name) : []));
  const kept = joints([...arms.map(({ upper }) => upper), ...mounts.map(({ muzzle }) => muzzle.joint)]);
  return joints([body.look.at(-1)?.joint, eye.joint]).find((joint) => !kept.some((each) => branchOf(joint).has(each)));
}

function verticesOn(head: Set<Object3D>, { geometry, skeleton }: SkinnedMesh): boolean[] {
  const { skinIndex, skinWeight } = geometry.attributes;
  if (!skinIndex || !skinWeight) return [];
  const isHead = skeleton.bones.map((bone) => head.has(bone));
  return Array.from({ length: skinIndex.count }, (_, vertex) => {
    let weight = 0;
    for (let slot = 0; slot < skinIndex.itemSize; slot++) {
      if (isHead[skinIndex.getComponent(vertex, slot)]) weight += skinWeight.getComponent(vertex, slot);
    }
    return weight >= LEAST_HEAD_WEIGHT;
  });
}

/** Shares the vertices. A triangle is collapsed rather than removed, so that the materials' ranges still hold. */
function without(whole: BufferGeometry, isCut: boolean[]): BufferGeometry {
  const corners = whole.index ? Array.from(whole.index.array) : isCut.map((_, vertex) => vertex);
  for (let at = 0; at < corners.length; at += 3) {
    if (corners.slice(at, at + 3).some((vertex) => isCut[vertex])) corners.fill(0, at, at + 3);
  }
  const { attributes, morphAttributes, morphTargetsRelative, groups } = whole;
  const shared = { attributes: { ...attributes }, morphAttributes, morphTargetsRelative, groups };
  return Object.assign(new BufferGeometry(), shared).setIndex(corners);
}

/** With its hair, hat and eyes. The model is whole except during `hiddenFor`, since set-up reads the same meshes. */
export class Head {
  readonly #joint: Object3D | undefined;
  /** In that joint's coordinates. */
  readonly #bounds = new Box3();
  readonly #parts: { mesh: Mesh; whole: BufferGeometry; headless: BufferGeometry }[] = [];

  constructor(character: Character, rig: Rig) {
    const joint = (this.#joint = findHead(character, rig));
    if (!joint) return;
    const head = branchOf(joint);
    character.root.updateWorldMatrix(true, false);
    character.root.updateMatrixWorld(true);
    const toHead = joint.matrixWorld.clone().invert();
    const point = new Vector3();
    character.root.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const mesh = object as Mesh;
      const isCut =
        mesh instanceof SkinnedMesh
          ? verticesOn(head, mesh as SkinnedMesh)
          : Array<boolean>(mesh.geometry.attributes.position?.count ?? 0).fill(head.has(mesh));
      if (!isCut.includes(true)) return;
      this.#parts.push({ mesh, whole: mesh.geometry, headless: without(mesh.geometry, isCut) });
      isCut.forEach((isOnHead, vertex) => {
        if (!isOnHead) return;
        this.#bounds.expandByPoint(
          mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld).applyMatrix4(toHead),
        );
      });
    });
  }

  /** Whether a point of the world is in the box round it. */
  contains(point: Vector3): boolean {
    return this.#joint !== undefined && this.#bounds.containsPoint(this.#joint.worldToLocal(point.clone()));
  }

  /** As in `head.hiddenFor(() => renderer.render(scene, camera))`. */
  hiddenFor(draw: () => void): void {
    for (const { mesh, headless } of this.#parts) mesh.geometry = headless;
    try {
      draw();
    } finally {
      for (const { mesh, whole } of this.#parts) mesh.geometry = whole;
    }
  }

  dispose(): void {
    // The two share their buffers, so three.js must upload the whole one again.
    for (const { whole, headless } of this.#parts.splice(0)) for (const each of [whole, headless]) each.dispose();
  }
}
