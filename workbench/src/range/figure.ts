// The character on the range: where it stands, its legs, and what of it shows.
import type { Mount, Rig } from "boresight";
import type { Character } from "boresight/three";
import { Group, type Object3D, type Ray } from "three";
import { holds } from "../models/branches";
import { showAllBut, sparesAmong } from "../models/own-weapons";
import { buildOf, type Build } from "./build";
import type { Kit } from "./kit";
import { Legs } from "./legs";
import { ArmsAlone, viewmodelRig } from "./viewmodel";

/** Spreads the jump in distance as the aim crosses an edge. */
const DRAW_BACK_HALF_LIFE_S = 0.04;

/** Of the way from the hip to the sights. */
const ARMS_GO_AT = 0.6;

export class Figure {
  /** At the feet, in metres, facing +Z. */
  readonly stand = new Group();
  readonly character: Character;
  readonly build: Build;
  /** Undefined for first-person arms. */
  readonly bodyRig: Rig | undefined;
  readonly viewmodelRig: Rig;
  readonly legs: Legs | undefined;
  readonly #armsAlone: ArmsAlone | undefined;
  readonly #weapons: Object3D[];
  #shownFor: Mount | undefined;
  /** For each way of aiming that has been tried, whether the arms then cover the sights. */
  readonly #isBlind = new Map<string, boolean>();

  constructor({ body, rig: given, ownWeapons }: Kit) {
    const character = (this.character = body.character);
    const rig = structuredClone(given);
    const build = (this.build = buildOf(body, rig));
    rig.mask.keep_tilt = 0; // The legs' clips may bend over a gun too, which would count twice.
    for (const { distance } of rig.mounts) distance.half_life_s ||= DRAW_BACK_HALF_LIFE_S;
    this.bodyRig = rig.viewmodel.enabled ? undefined : rig;
    this.viewmodelRig = this.bodyRig ? viewmodelRig(rig, build) : rig;
    this.#weapons = ownWeapons.map((name) => character.joint(name));
    this.#armsAlone = this.bodyRig && new ArmsAlone(character, rig, this.#weapons);
    const idle = character.clipFor(rig, { onWarning: () => undefined });
    const hasLegs = this.bodyRig && rig.hips.joint && rig.hips.legs.length > 0;
    this.legs = hasLegs ? new Legs(character, rig, build, idle && character.clip(idle)) : undefined;
    const upright = Object.assign(new Group(), { matrixAutoUpdate: false, matrix: build.toStand });
    this.stand.add(upright.add(character.root));
  }

  showArmsAlone(alone: boolean): void {
    this.#armsAlone?.show(alone);
    this.#armsAlone?.hide(false);
    this.#isBlind.clear();
  }

  /**
   * A cartoon's fist may be larger than its gun, so arms that cover the sights go while those are up. `lineOfSight`
   * is given once the gun has come to rest at the eye.
   */
  clearSights(hold: string, sights: number, lineOfSight: Ray | undefined): void {
    if (!this.#armsAlone) return;
    if (lineOfSight && !this.#isBlind.has(hold)) {
      this.stand.updateMatrixWorld(true);
      this.#isBlind.set(hold, this.#armsAlone.blocks(lineOfSight));
    }
    this.#armsAlone.hide(sights > ARMS_GO_AT && this.#isBlind.get(hold) === true);
  }

  /** Hides the model's other weapons. */
  showGunOf(mount: Mount | undefined): void {
    if (mount === this.#shownFor) return;
    this.#shownFor = mount;
    showAllBut(this.#weapons, mount ? sparesAmong(this.#weapons, this.character, mount) : this.#weapons);
  }

  /** The model's own gun on a mount: all that moves with the muzzle, short of the hand. */
  ownGunOf({ carrier, muzzle }: Mount, hand: Object3D): Object3D | undefined {
    let gun = this.character.joint(carrier || muzzle.joint);
    while (!carrier && gun.parent && !holds(gun.parent, hand)) gun = gun.parent;
    return holds(gun, hand) ? undefined : gun;
  }

  dispose(): void {
    this.#armsAlone?.dispose();
    this.legs?.dispose();
    this.stand.removeFromParent();
  }
}
