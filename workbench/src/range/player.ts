// One tick of play: intent moves the body, the library traces its camera and runs the shooter, and pellets are traced.
import type { Shot, Weapon } from "boresight";
import { WeaponHandler, type WeaponHandlerOptions } from "boresight/three";
import { Ray, Vector3 } from "three";
import { isSame } from "../state/merge";
import { CAMERA_RADIUS_M, cameraFor, halfWidthOf, MOST_MAGNIFIED, sideOf } from "./boom";
import { RANGE_RADIUS_M, trace, wallAlong, type Impact } from "./course";
import { Figure } from "./figure";
import { CROUCH } from "./footwork";
import type { Intent } from "./intent";
import type { Kit } from "./kit";
import { SEED, TICKS_PER_S, type Recorder } from "./recorder";
import { stagedRig, stageInput, type StagesOff } from "./stages";
import { isLeftHanded, withoutBodyClips } from "./viewmodel";
import { UP, Walker } from "./walker";

export const TICK_S = 1 / TICKS_PER_S;

/** Of the way from the hip to the sights. */
const AT_THE_EYE = 0.95;
/** A lean fades with less room than this beside it: three times its reach, since the lean lags. */
const ROOM_TO_LEAN_M = 0.75;
const SAME_HIT_M = 0.01;

export interface Setup {
  kit: Kit;
  weapons: readonly Weapon[];
  /** One for each weapon, which stays its own wherever it moves in the list. */
  ids: readonly string[];
  firstPerson: boolean;
  freeAim: boolean;
  stagesOff: StagesOff;
}

export interface Pellet {
  shot: Shot;
  ray: Ray;
  impact: Impact | undefined;
}

/** What the player has switched a weapon to. */
interface Switches {
  fireMode: number;
  zoomLevel: number;
  sight: number;
}

const cast = (ray: Ray): number | undefined => trace(ray)?.distanceM;
const sweepCamera = (ray: Ray): number | undefined => trace(ray, CAMERA_RADIUS_M)?.distanceM;

/** It plays one character for good. Another takes a new player. */
export class Player {
  readonly handler: WeaponHandler;
  figure: Figure;
  walker: Walker;
  recorder: Recorder | undefined;
  readonly #switches = new Map<string, Switches>();
  #setup: Setup;
  /** The camera starts on the side of the gun, which the body would otherwise hide. */
  #isOverOtherShoulder = false;

  constructor(setup: Setup) {
    this.#setup = setup;
    this.figure = new Figure(setup.kit);
    this.walker = new Walker(halfWidthOf(this.figure.build));
    this.handler = new WeaponHandler(this.figure.character, this.#optionsFor(setup, this.figure));
    this.#applySetup();
  }

  get setup(): Setup {
    return this.#setup;
  }

  /** Whether a scope's picture takes the gun's place. A model's own scope is seldom clear to look through. */
  get isScoped(): boolean {
    const { result, input, rig } = this.handler;
    const { sights } = rig.mounts[this.#setup.kit.holds[result.posedWeapon]?.mount ?? -1] ?? {};
    const { kind } = sights?.others[input.sight - 1] ?? sights ?? {};
    return result.zoom.scoped || (this.#setup.firstPerson && kind === "scope" && result.sights > AT_THE_EYE);
  }

  /** For the same character. Where a weapon has come or gone, all are filled afresh. */
  configure(setup: Setup): void {
    const before = this.#setup;
    if (!isSame(setup.kit.rig, before.kit.rig)) {
      this.figure.dispose();
      this.figure = new Figure(setup.kit);
    }
    this.handler.configure(this.#optionsFor(setup, this.figure));
    setup.weapons.forEach(({ magazine }, index) => {
      const state = this.handler.shooter.state.gun.weapons[index];
      if (state && magazine.size !== before.weapons[index]?.magazine.size) state.ammo = magazine.size;
      if (state && magazine.reserve !== before.weapons[index]?.magazine.reserve) state.reserve = magazine.reserve;
    });
    if (!isSame(setup.ids, before.ids)) this.rearm();
    this.#setup = setup;
    this.#applySetup();
  }

  /** Full magazines and a new count of shots, looking the same way. */
  rearm(): void {
    const { camera } = this.handler.shooter.state;
    const { yawDeg, pitchDeg } = camera;
    this.handler.reset();
    Object.assign(camera, { yawDeg, pitchDeg });
  }

  returnToMark(): void {
    this.walker = new Walker(halfWidthOf(this.figure.build));
    this.handler.reset();
  }

  tick(intent: Intent, weapon: number, onPellet: (pellet: Pellet) => void): void {
    const { handler } = this;
    this.#move(intent);
    this.#press(intent, weapon);
    handler.traceCamera(TICK_S, cast, sweepCamera);
    handler.traceWall(TICK_S, wallAlong);
    if (intent.pickUp) handler.shooter.pickUp(weapon);
    this.recorder?.note(handler.input, intent.pickUp);
    const { gun, posedWeapon } = handler.update(TICK_S);
    this.#showGun(posedWeapon);
    if (this.recorder) this.recorder.shots += gun.shotCount;
    for (let event; (event = handler.shooter.nextEvent()); ) {
      for (let index = 0; event.type === "shot" && index < event.shot.pellets; index++) {
        const ray = handler.pelletRay(event.shot, index, new Ray());
        onPellet({ shot: event.shot, ray, impact: this.#impactOf(ray) });
      }
    }
  }

  dispose(): void {
    this.handler.dispose();
    this.figure.dispose();
  }

  /** A camera over the shoulder sees round cover that the gun is still behind. */
  #impactOf(ray: Ray): Impact | undefined {
    const seen = trace(ray);
    if (this.#setup.firstPerson) return seen;
    const end = seen?.point ?? ray.at(RANGE_RADIUS_M, new Vector3());
    const gun = this.handler.seenAt(this.handler.result.aim.shotOrigin, new Vector3());
    const met = trace(new Ray(gun, end.clone().sub(gun).normalize()));
    return met && met.distanceM < gun.distanceTo(end) - SAME_HIT_M ? met : seen;
  }

  #optionsFor({ kit, weapons, firstPerson, stagesOff }: Setup, figure: Figure): WeaponHandlerOptions {
    const named = weapons.map((weapon, place) => ({ ...weapon, name: kit.holds[place]?.alias ?? weapon.name }));
    return {
      weapons: firstPerson && figure.bodyRig ? named.map(withoutBodyClips) : named,
      guns: kit.holds.map(({ gun }) => gun?.source),
      mounts: kit.holds.map(({ mount }) => mount),
      rig: stagedRig((firstPerson ? undefined : figure.bodyRig) ?? figure.viewmodelRig, stagesOff),
      camera: cameraFor(figure.build, firstPerson),
      pass: "own_projection",
      onWarning: () => undefined, // The panel shows the weapon's own, and which clips were found.
    };
  }

  #applySetup(): void {
    const { input } = this.handler;
    const { firstPerson, freeAim, stagesOff } = this.#setup;
    input.gun.seed = BigInt(SEED);
    // Arms alone stand on still legs too, so that no clip's hips carry them out of the view.
    input.hasLocomotion = this.figure.legs !== undefined;
    this.figure.legs?.stand();
    input.camera.freeAim = Number(freeAim);
    stageInput(input, stagesOff);
    this.figure.showArmsAlone(firstPerson);
  }

  #move(intent: Intent): void {
    const { handler, walker, figure } = this;
    const { eyeM, legM } = figure.build;
    walker.step(intent, handler.shooter.state.camera.yawDeg, TICK_S);
    figure.stand.position.copy(walker.position);
    figure.stand.rotation.y = walker.facing;
    if (!this.#setup.firstPerson) figure.legs?.step(walker, TICK_S);
    const crouchM = figure.legs || this.#setup.firstPerson ? walker.crouch * CROUCH.down * legM : 0;
    handler.eye.copy(walker.position).addScaledVector(UP, eyeM - crouchM);
  }

  /** As far as a wall on that side lets the camera go. */
  #leanWithRoom(lean: number): number {
    const { eye, result, input } = this.handler;
    const side = new Vector3().copy(result.camera.heading.forward).cross(UP).multiplyScalar(lean);
    const isBoomSide = !this.#setup.firstPerson && lean * input.camera.shoulder > 0;
    const roomM = (sweepCamera(new Ray(eye, side)) ?? Infinity) - (isBoomSide ? sideOf(this.figure.build) : 0);
    return (lean * Math.round(20 * Math.min(Math.max(roomM / ROOM_TO_LEAN_M, 0), 1))) / 20; // So that a take needs few keys.
  }

  #switch(intent: Intent, place: number): Switches {
    const { weapons, ids, kit } = this.#setup;
    const [weapon, id = ""] = [weapons[place], ids[place]];
    const { fireMode = 0, zoomLevel = 0, sight = 0 } = this.#switches.get(id) ?? {};
    const otherSights = kit.rig.mounts[kit.holds[place]?.mount ?? 0]?.sights.others.length ?? 0;
    const switches = {
      fireMode: (fireMode + Number(intent.nextFireMode)) % (weapon?.fire_modes.length ?? 1),
      zoomLevel: (zoomLevel + Number(intent.nextZoom)) % (1 + (weapon?.ads.levels.length ?? 0)),
      sight: (sight + Number(intent.nextSight)) % (1 + otherSights),
    };
    this.#switches.set(id, switches);
    return switches;
  }

  #press(intent: Intent, weapon: number): void {
    const { walker } = this;
    const { input, result } = this.handler;
    const { gun, camera } = input;
    gun.weapon = weapon;
    ({ fireMode: gun.fireMode, zoomLevel: gun.zoomLevel, sight: input.sight } = this.#switch(intent, weapon));
    gun.trigger = intent.trigger;
    gun.ads = intent.ads;
    gun.holdBreath = intent.ads && intent.sprint;
    gun.reload = intent.reload;
    gun.crouched = intent.crouch;
    gun.sprint = walker.sprinting;
    gun.airborne = walker.airborne;
    gun.speedMps = Math.round(walker.speedMps * 10) / 10; // So that a take needs few keys.
    input.lean = intent.lean && this.#leanWithRoom(intent.lean);
    input.inspect = intent.inspect;
    input.landingSpeedMps = walker.landingSpeedMps;
    camera.lookRight = intent.lookRightDeg;
    camera.lookUp = intent.lookUpDeg;
    if (intent.otherShoulder) this.#isOverOtherShoulder = !this.#isOverOtherShoulder;
    const { rig, holds } = this.#setup.kit;
    camera.shoulder = isLeftHanded(rig.mounts[holds[weapon]?.mount ?? -1]) === this.#isOverOtherShoulder ? 1 : -1;
    camera.boomScale = result.zoom.scoped ? 1 : Math.max(result.zoom.magnification / MOST_MAGNIFIED, 1);
  }

  #showGun(place: number): void {
    const { handler, figure } = this;
    const [hold, weapon] = [this.#setup.kit.holds[place], this.#setup.weapons[place]];
    const mount = handler.rig.mounts[hold?.mount ?? -1];
    figure.showGunOf(mount);
    if (!this.#setup.firstPerson || !mount || !weapon || weapon.viewmodel_scale === 1) return;
    const arm = handler.rig.arms.find(({ name }) => name === mount.grips[0]?.arm) ?? handler.rig.arms[0];
    if (!arm) return;
    const hand = figure.character.joint(arm.hand || arm.lower || arm.upper);
    const gun = hold?.gun?.source.scene ?? figure.ownGunOf(mount, hand);
    if (gun) handler.scaleWeapon(gun, gun.worldToLocal(hand.getWorldPosition(new Vector3())), weapon.viewmodel_scale);
  }
}
