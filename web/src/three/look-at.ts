// Gaze for a model with no weapon: its head and eyes look at a point in the world, after the mixer has animated it.
import { Matrix4, Vector3, type Vector3Like } from "three";
import type { WarningOptions } from "../errors.js";
import { Gaze, GazeSolver } from "../gaze.js";
import type * as C from "../generated/structs.js";
import { checkOptions } from "../options.js";
import type { Draft, Rig } from "../settings.js";
import { Character } from "./character.js";
import { PoseLink } from "./pose-link.js";
import type { ModelSource } from "./source.js";

export interface LookAtOptions extends WarningOptions {
  /** By default, set-up finds the neck, head and eyes. */
  rig?: Draft<Rig>;
}

const toModel = new Matrix4();
const point = new Vector3();

export class LookAt {
  readonly character: Character;
  readonly rig: Draft<Rig>;
  readonly #gaze: Gaze;
  readonly #link: PoseLink;
  readonly #owned: { dispose(): void }[] = [];

  /** Make it before animating the model, or give it a Character that was. */
  constructor(model: ModelSource | Character, options: LookAtOptions = {}) {
    checkOptions(options, { rig: true, onWarning: true });
    const character = (this.character = model instanceof Character ? model : this.#own(new Character(model)));
    const { rig, onWarning } = options;
    try {
      this.rig = rig ?? character.proposeGaze({ onWarning });
      const solver = this.#own(new GazeSolver(character.skeleton, this.rig, { onWarning }));
      for (const index of solver.writes) character.joint(character.skeleton.reference(index));
      this.#gaze = this.#own(new Gaze(solver));
      this.#link = new PoseLink(character.joints, solver.reads, solver.writes);
    } catch (error) {
      for (const each of this.#owned) each.dispose();
      throw error;
    }
  }

  /** The weight, and the saccades' seed. `update` sets its target. */
  get input(): C.GazeInput {
    return this.#gaze.input;
  }

  /** Of the last update, in model space: `character.root.localToWorld` takes its `eye` into the world. */
  get result(): C.GazeResult {
    return this.#gaze.result;
  }

  /** Call it after the mixer, with a target in world space. */
  update(target: Vector3Like, dtS: number): C.GazeResult {
    const { root } = this.character;
    root.updateWorldMatrix(true, false);
    this.input.target.copy(point.copy(target).applyMatrix4(toModel.copy(root.matrixWorld).invert()));
    this.#link.read(this.#gaze.pose);
    this.#gaze.update(dtS);
    this.#link.write(this.#gaze.pose);
    return this.result;
  }

  /** Takes the last update's corrections off the model. Code that builds on a joint's value needs that. */
  restore(): void {
    this.#link.restore();
  }

  /** Forgets the head's spring, as after a teleport. */
  reset(): void {
    this.#gaze.reset();
  }

  /** Leaves the model as it was animated. */
  dispose(): void {
    this.restore();
    for (const each of this.#owned.splice(0)) each.dispose();
  }

  #own<T extends { dispose(): void }>(made: T): T {
    this.#owned.push(made);
    return made;
  }
}
