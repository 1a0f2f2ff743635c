// Another player, posed from snapshots alone.
import { Resource, withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import type { Loadout } from "./loadout.js";
import { core, direct } from "./memory.js";
import { Pose } from "./skeleton.js";
import { assign } from "./struct.js";

/** Plays a Shooter's snapshots a little in the past, and raises each of its events once. */
export class RemoteShooter extends Resource {
  readonly input = this.arena.struct(C.ProxyInput, core.bore_default_proxy_input);
  readonly result = this.arena.struct(C.ProxyResult);
  /** As a Shooter's. */
  readonly pose: Pose | undefined;
  readonly #state = this.arena.struct(C.ProxyState, core.bore_default_proxy_state);

  constructor(readonly loadout: Loadout) {
    super();
    const { skeleton } = loadout;
    this.pose = skeleton && this.own(() => new Pose(skeleton));
    this.create(
      () =>
        assign(this.arena.struct(C.ProxyJob), {
          shooter: this.hold(loadout),
          state: this.#state.address,
          input: this.input.address,
          pose: this.pose?.address,
          result: this.result.address,
        }).address,
    );
  }

  /** Takes snapshots in any order. Throws, and changes nothing, for one that is damaged or from other weapons. */
  receive(snapshot: Uint8Array): void {
    withArena((arena) => {
      const bytes = arena.copy(snapshot);
      arena.attempt((error) =>
        core.bore_proxy_receive(this.loadout.address, this.#state.address, bytes, snapshot.length, error),
      );
    });
  }

  update(dtS: number): C.ProxyResult {
    if (!this.input.hasLocomotion) this.pose?.reset();
    direct.bore_proxy_update_batch(this.address, 1, dtS, this.loadout.scratch);
    this.input.landingSpeedMps = 0;
    return this.result;
  }
}
