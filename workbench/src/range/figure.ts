// The mannequin, as a whole body and as first-person arms.
import { Weapon, type Rig } from "boresight";
import { Character } from "boresight/three";
import mannequin from "built-in/mannequin.glb";
import { SkinnedMesh, type BufferGeometry, type Object3D, type Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";

/** Where each gun's muzzle is from the first-person camera at the hip, and how far the rear sight is when aimed. */
const VIEWMODEL: Record<string, { ahead: number; right: number; down: number; eyeRelief: number } | undefined> = {
  rifle: { ahead: 0.95, right: 0.17, down: 0.18, eyeRelief: 0.14 },
  shotgun: { ahead: 1.04, right: 0.17, down: 0.16, eyeRelief: 0.16 },
  pistol: { ahead: 0.64, right: 0.13, down: 0.11, eyeRelief: 0.2 },
  sniper: { ahead: 1.1, right: 0.17, down: 0.19, eyeRelief: 0.09 },
};

/** A viewmodel tips about the eye, so a body's tip would fill the screen with its arm. */
const VIEWMODEL_AT_WALL = { shareLeft: 0.62, mostTipDeg: 12 };

/** Spreads the jump in distance as the aim crosses an edge. */
const DRAW_BACK_HALF_LIFE_S = 0.04;

const ARM_JOINT = /^(upper_arm|forearm|hand|thumb|index|middle|ring|little)/;

/** The triangles that move with the arms, less the shoulder pads, which would loom beside the eye. */
function armsOf({ geometry, skeleton, material }: SkinnedMesh): BufferGeometry {
  const isPads = !Array.isArray(material) && material.name === "orange";
  const indices = isPads ? [] : [...(geometry.index?.array ?? [])];
  const joints = geometry.getAttribute("skinIndex");
  const onArm = (vertex: number): boolean => ARM_JOINT.test(skeleton.bones[joints.getX(vertex)]?.name ?? "");
  const triangleAt = (at: number): number[] => indices.slice(at - (at % 3), at - (at % 3) + 3);
  return geometry.clone().setIndex(indices.filter((_, at) => triangleAt(at).every(onArm)));
}

function viewmodelRig(body: Rig): Rig {
  const rig = structuredClone(body);
  const [x, y, z] = [0, 1.62, 0];
  rig.viewmodel.enabled = true;
  rig.clearance.weight = 0; // There is no body to keep out of.
  rig.eye = { joint: "", position: [x, y, z] };
  Weapon.builtInNames().forEach((name, index) => {
    const [mount, place] = [rig.mounts[index], VIEWMODEL[name]];
    if (!mount || !place) return;
    mount.pose_override.weight = 1;
    mount.pose_override.position = [x - place.right, y - place.down, z + place.ahead];
    mount.sights.eye_relief_m = place.eyeRelief;
    mount.distance.floor_m = place.ahead * VIEWMODEL_AT_WALL.shareLeft;
    mount.distance.max_tip_deg = VIEWMODEL_AT_WALL.mostTipDeg;
  });
  return rig;
}

export class Figure {
  readonly bodyRig: Rig;
  readonly viewmodelRig: Rig;
  /** The names of its guns, in the order of the rigs' mounts. */
  readonly guns = Weapon.builtInNames();
  readonly #meshes: { mesh: SkinnedMesh; whole: BufferGeometry; arms: BufferGeometry }[] = [];

  static async load(): Promise<Figure> {
    return new Figure(new Character(await new GLTFLoader().parseAsync(mannequin.slice().buffer, "")));
  }

  private constructor(readonly character: Character) {
    this.bodyRig = character.proposeRigFor(this.guns.map(Weapon.builtIn));
    this.bodyRig.mask.keep_tilt = 0; // The legs play the rifle's clips, whose bend over the gun would count twice.
    for (const { distance } of this.bodyRig.mounts) distance.half_life_s = DRAW_BACK_HALF_LIFE_S;
    this.viewmodelRig = viewmodelRig(this.bodyRig);
    character.root.traverse((object) => {
      object.frustumCulled = false;
      if (!(object instanceof SkinnedMesh)) return;
      const mesh = object as SkinnedMesh;
      this.#meshes.push({ mesh, whole: mesh.geometry, arms: armsOf(mesh) });
    });
  }

  /** The gun that stands for a weapon: the one in its name, or else the one of its place in the loadout. */
  gunFor({ name }: Weapon, place: number): string {
    const named = this.guns.find((gun) => name.toLowerCase().includes(gun));
    return named ?? this.guns[place % this.guns.length] ?? "";
  }

  muzzleOf(gun: string): Object3D {
    return this.character.joint(this.bodyRig.mounts[this.guns.indexOf(gun)]?.muzzle.joint ?? "");
  }

  /** A gun's own object, and the knuckle that holds it, in the gun's coordinates. */
  heldGun(gun: string): { object: Object3D; grip: Vector3 } {
    const object = this.character.joint(gun);
    const knuckle = this.character.joint("middle_01_r").position; // The gun and the finger both hang from the hand.
    return { object, grip: knuckle.clone().sub(object.position).applyQuaternion(object.quaternion.clone().invert()) };
  }

  showArmsAlone(alone: boolean): void {
    for (const { mesh, whole, arms } of this.#meshes) mesh.geometry = alone ? arms : whole;
  }
}
