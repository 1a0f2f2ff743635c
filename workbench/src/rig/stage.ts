// Keeps the 3D picture in step with the view's state, and turns drags into edits.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { AimFlag, Rig, type AimResult } from "boresight";
import { Box3, Group, Quaternion, Vector3, type Matrix4 } from "three";
import { report } from "../state/notices";
import { edit, project } from "../state/project";
import { modelToStage } from "../models/axes";
import { bake, type Baked } from "./bake";
import { Figure } from "./figure";
import { tidy } from "../models/geometry";
import { Gizmo } from "./gizmo";
import { gripHandles } from "./grips";
import { eyeHandle, handlesOf, type EyeHandle, type Handle, type MountHandle, type Placement } from "./handles";
import { Head } from "../models/head";
import { JointPicker } from "./joint-picker";
import { boundsOf } from "../models/models";
import { MuzzleSpace } from "./muzzle-space";
import { sight } from "./sight";
import { copyShape, Sketch, type PlainShape } from "./sketch";
import * as state from "./state";
import { Viewport } from "./viewport";

export type Reading = Pick<AimResult, "errorDeg" | "flags" | "sightsErrorM"> & { handDriftM: number };

type AnyHandle = Handle | MountHandle | EyeHandle;

const TARGET_COLOUR = 0xf2b04a;
/** After a stall, a clip goes on from where it was. */
const LONGEST_STEP_S = 0.1;

const spaceText = computed(() => JSON.stringify(state.space.value));
const toStage = computed(() => modelToStage(JSON.parse(spaceText.value) as Rig["space"]));
const bounds = computed(() => state.models.value?.body.bounds.clone().applyMatrix4(toStage.value) ?? new Box3());
const chosenTarget = computed(() => project.value.target);

/** In model space. It starts ahead of the character, a little to its left. */
export const target = computed(() => {
  if (chosenTarget.value) return new Vector3(...chosenTarget.value);
  const size = bounds.value.getSize(new Vector3());
  const reach = Math.max(size.x, size.y, size.z, 1);
  const ahead = new Vector3(0.15 * reach, 0.35 * size.y, 0.2 * size.z + reach);
  const onStage = bounds.value.getCenter(new Vector3()).add(ahead);
  return new Vector3(...tidy(onStage.applyMatrix4(toStage.value.clone().invert())));
});

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min, max].flatMap(({ x }) => [min, max].flatMap(({ y }) => [min, max].map(({ z }) => new Vector3(x, y, z))));
}

/** Remembers the values that something was last done for. */
class Latest {
  #values: readonly unknown[] = [];

  changesTo(...values: unknown[]): boolean {
    const differs = values.some((value, index) => value !== this.#values[index]);
    this.#values = values;
    return differs;
  }
}

export class Stage {
  readonly viewport: Viewport;
  readonly picker: JointPicker;
  readonly gizmo: Gizmo<AnyHandle>;
  readonly figure = signal<Figure>();
  readonly reading = signal<Reading>();
  readonly shapes = signal<readonly PlainShape[]>([]);
  readonly handles = signal<readonly AnyHandle[]>([]);
  readonly handle = computed(
    () => this.handles.value.find(({ name }) => name === state.chosenHandle.value) ?? this.handles.value[0],
  );
  readonly handleNames = computed(() => this.handles.value.map(({ name }) => name));
  readonly spareWeapons = signal(0);
  readonly #stand = Object.assign(new Group(), { matrixAutoUpdate: false });
  readonly #debug = new Sketch(7, 0.7);
  /** While a point of the gun is dragged, the pose holds still. Aiming again would pull the gun from under the pointer. */
  readonly #frozen = signal(false);
  /** A hand must be seen to follow its drag, so then the gun alone is held still: here, with the character round it. */
  readonly #pinnedMuzzle = signal<Matrix4>();
  readonly #stops: (() => void)[];
  readonly #compiled = new Latest();
  readonly #framed = new Latest();
  readonly #beheaded = new Latest();
  #head: Head | undefined;
  #stepS: number | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.viewport = new Viewport(canvas);
    this.viewport.scene.add(this.#stand, this.#debug);
    this.picker = new JointPicker(this.viewport);
    this.gizmo = new Gizmo(this.viewport, {
      onChoose: ({ name }) => (state.chosenHandle.value = name),
      onMove: (handle, to, gesture) => this.#move(handle, to, gesture),
      onRelease: () =>
        batch(() => {
          this.#frozen.value = false;
          this.#pinnedMuzzle.value = undefined;
          this.#followEye();
        }),
    });
    this.viewport.drawWith = (draw) => {
      const { isAtEye, camera } = this.viewport;
      if (this.#head && (isAtEye.value || this.#head.contains(camera.position))) this.#head.hiddenFor(draw);
      else draw();
    };
    this.#stops = [
      effect(() => this.#mountFigure()),
      effect(() => this.#pose()),
      effect(() => this.#drawOverlays()),
      effect(() => this.#play()),
    ];
  }

  frameAll(): void {
    const figure = this.figure.value;
    if (!figure) return;
    const aimedAt = figure.aim ? [target.value.clone().applyMatrix4(toStage.value)] : [];
    this.viewport.frame([...cornersOf(boundsOf(figure.body.character)), ...aimedAt]);
  }

  frameGun(): void {
    const box = new Box3().setFromPoints(this.handles.value.flatMap((each) => ("moved" in each ? each.position : [])));
    if (!box.isEmpty()) this.#frameClosely(box);
  }

  /** Chooses a handle, and goes close enough to drag it. */
  goToHandle(name: string): void {
    state.chosenHandle.value = name;
    const box = new Box3().setFromPoints(this.handles.value.slice(1).map(({ position }) => position));
    if (!box.isEmpty()) this.#frameClosely(box);
  }

  /** The camera stays with the eye until the user moves it. */
  lookFromEye(): void {
    const [character, rig] = [this.figure.value?.body.character, state.rig.value];
    if (!character || !rig) return;
    if (this.#beheaded.changesTo(this.figure.value, rig.eye.joint, rig.body.look.at(-1)?.joint)) {
      this.#head?.dispose();
      this.#head = new Head(character, rig);
    }
    this.viewport.lookFromEye(eyeHandle(character, rig).position, target.value.clone().applyMatrix4(toStage.value));
  }

  /** The shown clip, aimed at the target. The stage is left as it was. */
  bake(figure: Figure): Baked {
    const [clip, sights] = [state.clip.value, Number(state.sighted.value)];
    const aimedAt = target.value.clone().applyMatrix4(toStage.value);
    try {
      return bake(figure, { clip, target: aimedAt, weight: 1, sights, sight: sight.value });
    } finally {
      this.#pose();
    }
  }

  dispose(): void {
    for (const stop of this.#stops.reverse()) stop();
    this.gizmo.dispose();
    this.viewport.dispose();
  }

  #frameClosely(box: Box3): void {
    this.viewport.frame(cornersOf(box.expandByScalar(box.max.distanceTo(box.min) / 8)));
  }

  #followEye(): void {
    untracked(() => this.viewport.isAtEye.value && !this.gizmo.held && this.lookFromEye());
  }

  #muzzleOnStage(): Matrix4 | undefined {
    const { aim, body } = this.figure.value ?? {};
    return aim && body && new MuzzleSpace(aim.result.muzzle, body.character.root, aim.rig.space).matrix;
  }

  #mountFigure(): () => void {
    const models = state.models.value;
    const figure = models && new Figure(models.body, models.gun);
    if (figure) this.#stand.add(figure.body.character.root);
    this.figure.value = figure;
    return () => {
      this.#head?.dispose();
      this.#head = undefined;
      figure?.dispose();
    };
  }

  /** The camera is the user's, until another character comes or this one is stood another way. */
  #suitCamera(): void {
    const body = this.figure.value?.body;
    if (!body || !this.#framed.changesTo(body, toStage.value)) return;
    this.viewport.suit(bounds.value);
    untracked(() => this.frameAll());
  }

  #pose(): void {
    const [figure, rig, mount] = [this.figure.value, state.rig.value, state.mount.value];
    if (this.#frozen.value || figure?.body !== state.models.value?.body) return;
    this.#stand.matrix.copy(toStage.value);
    if (this.#compiled.changesTo(figure, rig, mount)) figure?.setRig(rig, state.mountIndex.value);
    const position = target.value.clone().applyMatrix4(toStage.value);
    const shapes = figure?.pose({
      clip: state.clip.value,
      timeS: state.timeS.value,
      target: position,
      weight: Number(state.aiming.value),
      sights: Number(state.sighted.value),
      sight: sight.value,
      dtS: this.#stepS,
    });
    this.#stand.updateMatrixWorld(true);
    const pinned = this.#pinnedMuzzle.value;
    const unpinned = pinned && this.#muzzleOnStage();
    if (unpinned) {
      this.#stand.matrix.premultiply(unpinned.invert()).premultiply(pinned);
      this.#stand.updateMatrixWorld(true);
    }
    this.#suitCamera();
    this.#followEye();
    this.shapes.value = shapes?.map(copyShape) ?? [];
    this.spareWeapons.value = figure?.showWeapons(mount, state.spareWeaponsShown.value) ?? 0;
    if (!figure?.aim || !rig || !mount) {
      [this.reading.value, this.handles.value] = [undefined, []];
      return;
    }
    const { errorDeg, flags, sightsErrorM, muzzle } = figure.aim.result;
    const drifts = rig.arms.map((_, arm) => figure.aim?.result.handDriftM(arm) ?? 0);
    this.reading.value = { errorDeg, flags, sightsErrorM, handDriftM: Math.max(0, ...drifts) };
    const help = "Drag the dot, or an arrow. The character follows.";
    const { character } = figure.body;
    const ofRig = (): AnyHandle[] => [
      ...handlesOf(character, rig.space, mount, muzzle, position),
      // Without aim, the hands are the clip's.
      ...(state.aiming.value ? gripHandles(character, rig, mount, muzzle) : []),
      eyeHandle(character, rig),
    ];
    const quaternion = new Quaternion();
    this.handles.value = [
      { name: "Target", help, colour: TARGET_COLOUR, mode: "translate", isFree: true, position, quaternion },
      ...(flags & AimFlag.badInput ? [] : ofRig()),
    ];
  }

  #drawOverlays(): void {
    const isPicking = state.picking.value !== undefined;
    const hidden = state.hiddenRoles.value;
    const isClear = isPicking || this.#frozen.value || this.viewport.isAtEye.value;
    const shapes = this.shapes.value.filter(({ role }) => !isClear && !hidden.includes(role));
    this.#debug.redraw((sketch) => shapes.forEach((shape) => sketch.shape(shape, this.#stand.matrix)));
    const character = this.figure.value?.body.character;
    const isBare = !character?.root.getObjectByProperty("isMesh", true);
    this.picker.show(isPicking || isBare ? this.figure.value : undefined);
    this.gizmo.show(isPicking ? [] : this.handles.value, isPicking ? undefined : this.handle.value);
  }

  #play(): (() => void) | undefined {
    const durationS = state.clip.value?.duration;
    if (!state.playing.value || !durationS || this.#frozen.value || this.#pinnedMuzzle.value) return undefined;
    let lastMs: number | undefined;
    const step = (nowMs: number): void => {
      frame = requestAnimationFrame(step);
      this.#stepS = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, LONGEST_STEP_S);
      lastMs = nowMs;
      state.chosenTimeS.value = (state.timeS.value + this.#stepS) % durationS;
      this.#stepS = undefined;
    };
    let frame = requestAnimationFrame(step);
    return () => cancelAnimationFrame(frame);
  }

  #move(handle: AnyHandle, to: Placement, gesture: object): void {
    const label = `${handle.mode === "rotate" ? "Turn" : "Move"} ${handle.name.toLowerCase()}`;
    const rig = state.rig.value;
    const change = (changes: Partial<Rig>, isHand = false): void =>
      batch(() => {
        if (isHand) this.#pinnedMuzzle.value ??= this.#muzzleOnStage();
        else this.#frozen.value = true;
        try {
          state.editRig(label, Rig.from({ ...rig, ...changes }), gesture);
        } catch (error) {
          report(error);
        }
      });
    if ("moved" in handle) {
      const mounts = rig?.mounts.map((each, index) => (index === state.mountIndex.value ? handle.moved(to) : each));
      change({ mounts }, handle.isHand);
    } else if ("movedEye" in handle) change({ eye: handle.movedEye(to) });
    else edit(label, { target: tidy(this.#stand.worldToLocal(to.position.clone())) }, gesture);
  }
}
