// A whole character's weapon handling, in one call a frame.
import { Resource, withArena } from "./arena.js";
import { clearCameraEvents } from "./camera.js";
import { DebugShapes } from "./debug.js";
import * as C from "./generated/structs.js";
import { pickUp } from "./gun.js";
import type { Loadout } from "./loadout.js";
import { core, direct, heapBytes } from "./memory.js";
import { judgeClaim, type Allowances, type Claim, type Judgement } from "./referee.js";
import { loadWith, saveWith } from "./saved-state.js";
import { Pose } from "./skeleton.js";
import { assign } from "./struct.js";

/** Look, movement and buttons go in. The pose, shots, camera, reticle and animation state come out. */
export class Shooter extends Resource {
  readonly input = this.arena.struct(C.ShooterInput, core.bore_default_shooter_input);
  readonly result = this.arena.struct(C.ShooterResult);
  readonly state = this.arena.struct(C.ShooterState);
  /** Where the loadout has a body. With `input.hasLocomotion`, put the game's own animation here before each update. */
  readonly pose: Pose | undefined;
  readonly #events = this.arena.struct(C.GunEvents);
  readonly #event = this.arena.struct(C.GunEvent);
  readonly #preview = this.arena.struct(C.CameraResult);
  readonly #shapes = new DebugShapes(this.arena);

  constructor(readonly loadout: Loadout) {
    super();
    const { skeleton } = loadout;
    this.pose = skeleton && this.own(() => new Pose(skeleton));
    this.create(
      () =>
        assign(this.arena.struct(C.ShooterJob), {
          shooter: this.hold(loadout),
          state: this.state.address,
          input: this.input.address,
          pose: this.pose?.address,
          result: this.result.address,
          events: this.#events.address,
        }).address,
    );
    // An update of no length fills in the result and the events. The first real one still picks the weapon to draw.
    core.bore_shooter_new_state(this.state.address, loadout.address);
    core.bore_gun_update(
      this.result.gun.address,
      core.bore_shooter_gun(loadout.address),
      this.state.gun.address,
      this.input.gun.address,
      0,
      this.#events.address,
    );
  }

  /**
   * Afterward it clears the input that lasts for one update: the look's movement, a flinch, a teleport, reload, inspect
   * and a landing.
   */
  update(dtS: number): C.ShooterResult {
    const { input } = this;
    if (!input.hasLocomotion) this.pose?.reset();
    direct.bore_shooter_update_batch(this.address, 1, dtS, this.loadout.scratch);
    clearCameraEvents(input.camera);
    input.landingSpeedMps = 0;
    input.gun.reload = input.inspect = false;
    return this.result;
  }

  /**
   * Makes the weapon in a slot a new one, with its own full ammunition, and equips it. For another kind of weapon, make
   * a shooter whose loadout has it there, and `copyState` first.
   */
  pickUp(slot: number): void {
    pickUp(core.bore_shooter_gun(this.loadout.address), this.state.gun, this.input.gun, slot);
  }

  /** The `camera` that `update` would return, with this frame's rays to trace. It lasts until the next call. */
  preview(dtS: number): C.CameraResult {
    const { loadout, state, input } = this;
    direct.bore_shooter_preview(this.#preview.address, loadout.address, state.address, input.address, dtS);
    return this.#preview;
  }

  /** What the next update will do, in model space. The shapes last until the next call. */
  debugShapes(dtS: number, scale = 1): readonly C.DebugShape[] {
    const { loadout, state, input, pose } = this;
    if (!pose || !loadout.skeleton) return [];
    const from = input.hasLocomotion ? pose.address : core.bore_skeleton_rest_pose(loadout.skeleton.address);
    return this.#shapes.fill((...room) =>
      core.bore_shooter_debug(
        loadout.address,
        state.address,
        input.address,
        dtS,
        from,
        loadout.scratch,
        scale,
        ...room,
      ),
    );
  }

  /** The last update's events in order, then undefined. Each lasts until the next call. */
  nextEvent(): C.GunEvent | undefined {
    return direct.bore_gun_next_event(this.#events.address, this.#event.address) ? this.#event : undefined;
  }

  /** On a server, judges a client's claim against the last update. Claims may come in any order, each pellet once. */
  judge(claim: Claim, allowances: Allowances = {}): Judgement {
    return judgeClaim(this.#events, claim, allowances);
  }

  /** For rolling back, or for sending within one match. */
  saveState(): Uint8Array {
    return saveWith(core.bore_shooter_state_save, this.loadout.address, this.state.address, C.ShooterState.size);
  }

  /** Throws, and changes nothing, for bytes that are damaged or from other weapons. */
  loadState(bytes: Uint8Array): void {
    loadWith(core.bore_shooter_state_load, this.loadout.address, this.state.address, bytes);
  }

  /** Takes over another's state, whatever its weapons, as when a designer has edited one. They must share a skeleton. */
  copyState(from: Shooter): void {
    heapBytes.copyWithin(this.state.address, from.state.address, from.state.address + C.ShooterState.size);
  }

  /** Of the gun's state, to detect a desync. */
  get gunHash(): bigint {
    return BigInt.asUintN(64, core.bore_state_hash(this.state.gun.address, C.GunState.size));
  }

  /** Describes the last update, for a RemoteShooter. */
  snapshot(): Uint8Array {
    return withArena((arena) => {
      const { loadout, state, input, result } = this;
      const { address } = arena.struct(C.Snapshot, (snapshot) =>
        core.bore_shooter_snapshot(snapshot, loadout.address, state.address, input.address, result.address),
      );
      return heapBytes.slice(address, address + C.Snapshot.size);
    });
  }
}
