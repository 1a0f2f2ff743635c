// One tick of play: intent moves the body and the camera, the shooter runs, and its pellets are traced.
import type { Shot, Weapon } from "boresight";
import { WeaponHandler, type WeaponHandlerOptions } from "boresight/three";
import { MathUtils, Ray, Vector3 } from "three";
import { warn } from "../state/notices";
import { EYE_HEIGHT_M, normalAt, RANGE_RADIUS_M, trace, traceToward, type Impact } from "./course";
import type { Figure } from "./figure";
import type { Intent } from "./intent";
import { Legs } from "./legs";
import { SEED, TICKS_PER_S, type Recorder } from "./recorder";
import { stagedRig, stageInput, type StagesOff } from "./stages";
import { UP, Walker } from "./walker";

export const TICK_S = 1 / TICKS_PER_S;

/** From the head to the third-person camera, facing +Z. */
const BOOM_M = { hip: new Vector3(-0.95, -0.1, -2), aimed: new Vector3(-0.85, -0.1, -1.75) };
const BOOM_CLEARANCE_M = 0.2;
/** How fast the weapon's focus follows the distance to what is under the reticle, which jumps at an edge. */
const FOCUS_RATE_PER_S = 25;
/** A wall nearer than this draws the weapon back, but doesn't turn it inward. */
const NEAREST_FOCUS_M = 3;

export interface Setup {
  weapons: readonly Weapon[];
  firstPerson: boolean;
  stagesOff: StagesOff;
}

export interface Pellet {
  shot: Shot;
  ray: Ray;
  impact: Impact | undefined;
}

export class Player {
  readonly handler: WeaponHandler;
  walker = new Walker();
  recorder: Recorder | undefined;
  readonly #legs: Legs;
  readonly #fireModes: number[] = [];
  #setup: Setup;
  #focusPerM = 1 / RANGE_RADIUS_M;

  constructor(
    readonly figure: Figure,
    setup: Setup,
  ) {
    this.#setup = setup;
    this.handler = new WeaponHandler(figure.character, this.#optionsFor(setup));
    this.#legs = new Legs(figure.character);
    this.#applySetup();
  }

  get setup(): Setup {
    return this.#setup;
  }

  get head(): Vector3 {
    return this.walker.position.clone().addScaledVector(UP, EYE_HEIGHT_M);
  }

  configure(setup: Setup): void {
    this.handler.configure(this.#optionsFor(setup));
    setup.weapons.forEach(({ magazine }, index) => {
      const before = this.#setup.weapons[index]?.magazine;
      const state = this.handler.shooter.state.gun.weapons[index];
      if (state && magazine.size !== before?.size) state.ammo = magazine.size;
      if (state && magazine.reserve !== before?.reserve) state.reserve = magazine.reserve;
    });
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
    this.walker = new Walker();
    this.figure.character.root.rotation.y = 0;
    this.handler.reset();
  }

  tick(intent: Intent, weapon: number, onPellet: (pellet: Pellet) => void): void {
    const { handler, walker } = this;
    const { yawDeg } = handler.shooter.state.camera;
    walker.step(intent, yawDeg, TICK_S);
    if (!this.#setup.firstPerson) this.#legs.step(walker, yawDeg, TICK_S);
    this.#placeEye();
    this.#measureAhead();
    this.#press(intent, weapon);
    this.recorder?.note(handler.input);
    const { gun } = handler.update(TICK_S);
    this.#scaleViewmodelGun();
    if (this.recorder) this.recorder.shots += gun.shotCount;
    for (let event; (event = handler.shooter.nextEvent()); ) {
      for (let index = 0; event.type === "shot" && index < event.shot.pellets; index++) {
        const ray = handler.pelletRay(event.shot, index, new Ray());
        onPellet({ shot: event.shot, ray, impact: trace(ray) });
      }
    }
  }

  /** Clips and mounts are matched by a weapon's name, so each goes by that of the gun that stands for it. */
  #optionsFor({ weapons, firstPerson, stagesOff }: Setup): WeaponHandlerOptions {
    const { figure } = this;
    return {
      weapons: weapons.map((weapon, place) => ({ ...weapon, name: figure.gunFor(weapon, place) })),
      rig: stagedRig(firstPerson ? figure.viewmodelRig : figure.bodyRig, stagesOff),
      pass: "own_projection",
      // The weapon's own warnings are already in the panel.
      onWarning: (message) => message.includes("animation.slots") && warn(message),
    };
  }

  #applySetup(): void {
    const { input } = this.handler;
    input.gun.seed = BigInt(SEED);
    input.hasLocomotion = !this.#setup.firstPerson;
    stageInput(input, this.#setup.stagesOff);
    this.figure.showArmsAlone(this.#setup.firstPerson);
  }

  #scaleViewmodelGun(): void {
    const { weapon: place } = this.handler.result.gun;
    const weapon = this.#setup.weapons[place];
    if (!this.#setup.firstPerson || !weapon || weapon.viewmodel_scale === 1) return;
    const { object, grip } = this.figure.heldGun(this.figure.gunFor(weapon, place));
    this.handler.scaleWeapon(object, grip, weapon.viewmodel_scale);
  }

  #placeEye(): void {
    const { eye, result, shooter } = this.handler;
    eye.copy(this.head);
    if (this.#setup.firstPerson) return;
    const { yawDeg, pitchDeg } = shooter.state.camera;
    const boom = BOOM_M.hip
      .clone()
      .lerp(BOOM_M.aimed, MathUtils.smoothstep(result.gun.adsAlpha, 0, 1))
      .applyAxisAngle(new Vector3(-1, 0, 0), MathUtils.degToRad(pitchDeg))
      .applyAxisAngle(UP, -MathUtils.degToRad(yawDeg));
    const roomM = (traceToward(eye, boom.clone().add(eye))?.distanceM ?? Infinity) - BOOM_CLEARANCE_M;
    eye.add(boom.clampLength(0, Math.max(roomM, 0)));
  }

  /** Along the last update's aim, which is a tick old. */
  #measureAhead(): void {
    const { handler } = this;
    const { input, result } = handler;
    const eye = handler.eye.clone().add(result.camera.view.position); // Where it has leant to.
    const ahead = new Ray(eye, new Vector3().copy(result.camera.direction));
    if (ahead.direction.lengthSq() === 0) return;
    const nearestM = NEAREST_FOCUS_M + eye.distanceTo(this.head);
    const distanceM = MathUtils.clamp(trace(ahead)?.distanceM ?? Infinity, nearestM, RANGE_RADIUS_M);
    this.#focusPerM = MathUtils.damp(this.#focusPerM, 1 / distanceM, FOCUS_RATE_PER_S, TICK_S);
    input.camera.traceDistanceM = 1 / this.#focusPerM;
    const pivot = this.#setup.firstPerson ? eye : handler.seenAt(result.aim.pivot, new Vector3());
    const wall = traceToward(pivot, ahead.at(input.camera.traceDistanceM, new Vector3()));
    input.wallDistanceM = wall?.distanceM ?? 0;
    handler.wallNormal.copy(wall ? normalAt(wall) : new Vector3());
  }

  #press(intent: Intent, weapon: number): void {
    const { walker } = this;
    const { input } = this.handler;
    const { gun, camera } = input;
    const modeCount = this.#setup.weapons[weapon]?.fire_modes.length ?? 1;
    gun.weapon = weapon;
    gun.fireMode = this.#fireModes[weapon] = ((this.#fireModes[weapon] ?? 0) + Number(intent.nextFireMode)) % modeCount;
    gun.trigger = intent.trigger;
    gun.ads = intent.ads;
    gun.reload = intent.reload;
    gun.sprint = walker.sprinting;
    gun.airborne = walker.airborne;
    gun.speedMps = Math.round(walker.speedMps * 10) / 10; // So that a take needs few keys.
    input.lean = intent.lean;
    input.inspect = intent.inspect;
    input.landingSpeedMps = walker.landingSpeedMps;
    camera.lookRight = intent.lookRightDeg;
    camera.lookUp = intent.lookUpDeg;
  }
}
