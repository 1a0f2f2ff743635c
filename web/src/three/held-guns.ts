// The separate guns that an adapter has put in a character's hands.
import type { Object3D } from "three";
import type { Mount } from "../settings.js";
import { entryOf } from "../struct.js";
import type { Character } from "./character.js";
import type { Socket } from "./socket.js";
import { rootOf, type ModelSource } from "./source.js";

interface HeldGun {
  root: Object3D;
  socket: Socket;
  holder: Object3D;
}

export class HeldGuns {
  /** For each weapon. Those that share a gun share an entry. */
  readonly #held: (HeldGun | undefined)[] = [];
  /** For each weapon. Those that share a gun may hold it in different ways. */
  readonly #sockets: (Socket | undefined)[];

  /** `guns` and `mounts` have an entry for each weapon. Where it throws, no gun has moved. */
  constructor(character: Character, guns: readonly (ModelSource | undefined)[], mounts: readonly Mount[]) {
    const places = Array.from(
      guns,
      (gun, index) => gun && { root: rootOf(gun), socket: character.socket(entryOf(mounts, index)) },
    );
    this.#sockets = places.map((place) => place?.socket);
    for (const place of places) {
      const shared = this.#held.find((held) => held?.root === place?.root);
      this.#held.push(place && (shared ?? { ...place, holder: place.socket.hold(place.root) }));
    }
  }

  /** Hides the other weapons' guns by their holders, so that a gun's own `visible` stays the game's. */
  show(weapon: number): void {
    const inHand = weapon < 0 ? undefined : this.#held[weapon];
    const socket = inHand && this.#sockets[weapon];
    if (inHand && socket && socket !== inHand.socket) {
      inHand.socket.release(inHand.holder, inHand.root);
      inHand.socket = socket;
      inHand.holder = socket.hold(inHand.root);
    }
    for (const held of this.#held) if (held) held.holder.visible = held === inHand;
  }

  dispose(): void {
    for (const held of this.#held.splice(0)) held?.socket.release(held.holder, held.root);
  }
}
