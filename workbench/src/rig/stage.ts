// Keeps the 3D picture in step with the view's state, and turns drags into edits.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { AimFlag, Rig, type AimResult } from "boresight";
import { Box3, Group, Quaternion, Vector3 } from "three";
import { report } from "../state/notices";
import { edit, project } from "../state/project";
import { modelToStage } from "./axes";
import { Figure } from "./figure";
import { tidy } from "./geometry";
import { Gizmo } from "./gizmo";
import { handlesOf, type Handle, type MountHandle, type Placement } from "./handles";
import { JointPicker } from "./joint-picker";
import { boundsOf } from "./models";
import { copyShape, Sketch, type PlainShape } from "./sketch";
import * as state from "./state";
import { Viewport } from "./viewport";

export type Reading = Pick<AimResult, "errorDeg" | "flags" | "sightsErrorM"> & { handDriftM: number };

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
  readonly gizmo: Gizmo<Handle | MountHandle>;
  readonly figure = signal<Figure>();
  readonly reading = signal<Reading>();
  readonly shapes = signal<readonly PlainShape[]>([]);
  readonly handles = signal<readonly (Handle | MountHandle)[]>([]);
  readonly handle = computed(
    () => this.handles.value.find(({ name }) => name === state.chosenHandle.value) ?? this.handles.value[0],
  );
  readonly spareWeapons = signal(0);
  readonly #stand = Object.assign(new Group(), { matrixAutoUpdate: false });
  readonly #debug = new Sketch(7, 0.7);
  /** While a point of the gun is dragged, the pose holds still. Aiming again would pull the gun from under the pointer. */
  readonly #frozen = signal(false);
  readonly #stops: (() => void)[];
  readonly #compiled = new Latest();
  readonly #framed = new Latest();
  #stepS: number | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.viewport = new Viewport(canvas);
    this.viewport.scene.add(this.#stand, this.#debug);
    this.picker = new JointPicker(this.viewport);
    this.gizmo = new Gizmo(this.viewport, {
      onChoose: ({ name }) => (state.chosenHandle.value = name),
      onMove: (handle, to, gesture) => this.#move(handle, to, gesture),
      onRelease: () => (this.#frozen.value = false),
    });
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
    const box = new Box3().setFromPoints(this.handles.value.slice(1).map(({ position }) => position));
    if (!box.isEmpty()) this.viewport.frame(cornersOf(box.expandByScalar(box.max.distanceTo(box.min) / 8)));
  }

  lookFromEye(): void {
    const [character, eye] = [this.figure.value?.body.character, state.rig.value?.eye];
    if (!character || !eye) return;
    const from = (eye.joint ? character.joint(eye.joint) : character.root).localToWorld(new Vector3(...eye.position));
    this.viewport.lookFromEye(from, target.value.clone().applyMatrix4(toStage.value));
  }

  dispose(): void {
    for (const stop of this.#stops.reverse()) stop();
    this.gizmo.dispose();
    this.viewport.dispose();
  }

  #mountFigure(): () => void {
    const models = state.models.value;
    const figure = models && new Figure(models.body, models.gun);
    if (figure) this.#stand.add(figure.body.character.root);
    this.figure.value = figure;
    return () => figure?.dispose();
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
      dtS: this.#stepS,
    });
    this.#stand.updateMatrixWorld(true);
    this.#suitCamera();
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
    this.handles.value = [
      { name: "Target", help, colour: TARGET_COLOUR, mode: "translate", position, quaternion: new Quaternion() },
      ...(flags & AimFlag.badInput ? [] : handlesOf(figure.body.character, rig.space, mount, muzzle, position)),
    ];
  }

  #drawOverlays(): void {
    const isPicking = state.picking.value !== undefined;
    const hidden = state.hiddenRoles.value;
    const shapes = this.shapes.value.filter(({ role }) => !isPicking && !this.#frozen.value && !hidden.includes(role));
    this.#debug.redraw((sketch) => shapes.forEach((shape) => sketch.shape(shape, this.#stand.matrix)));
    const character = this.figure.value?.body.character;
    const isBare = !character?.root.getObjectByProperty("isMesh", true);
    this.picker.show(isPicking || isBare ? character : undefined);
    this.gizmo.show(isPicking ? [] : this.handles.value, isPicking ? undefined : this.handle.value);
  }

  #play(): (() => void) | undefined {
    const durationS = state.clip.value?.duration;
    if (!state.playing.value || !durationS || this.#frozen.value) return undefined;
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

  #move(handle: Handle | MountHandle, to: Placement, gesture: object): void {
    const label = `${handle.mode === "rotate" ? "Turn" : "Move"} ${handle.name.toLowerCase()}`;
    const rig = state.rig.value;
    if (!("moved" in handle)) {
      edit(label, { target: tidy(this.#stand.worldToLocal(to.position.clone())) }, gesture);
    } else if (rig) {
      const mounts = rig.mounts.map((each, index) => (index === state.mountIndex.value ? handle.moved(to) : each));
      batch(() => {
        this.#frozen.value = true;
        try {
          state.editRig(label, Rig.from({ ...rig, mounts }), gesture);
        } catch (error) {
          report(error);
        }
      });
    }
  }
}
