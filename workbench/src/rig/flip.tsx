// Turns a separate gun that set-up has read the wrong way round.
import type { JSX } from "preact";
import { Vector3 } from "three";
import { attempt } from "../state/notices";
import { axisOf, HINTS } from "../models/axes";
import type { Triple } from "../models/geometry";
import { changeHold } from "./commands";
import { models, mount } from "./state";

export function FlipButtons(): JSX.Element | null {
  if (!models.value?.gun || !mount.value?.attachment.joint) return null;
  const { forward, up } = mount.value.gun.muzzle;
  const hint = (axis: Triple, sign: number) => HINTS[axisOf(new Vector3(...axis).multiplyScalar(sign))];
  // Both are given, or set-up would choose the other afresh.
  const flip = (forwardSign: number, upSign: number): void =>
    attempt(() => changeHold({ forward: hint(forward, forwardSign), up: hint(up, upSign) }));
  return (
    <div class="buttons" role="group" aria-label="Flip the gun">
      <button title="Take the gun's other end for its muzzle" onClick={() => flip(-1, 1)}>
        End for end
      </button>
      <button title="Take the gun's other side for its top" onClick={() => flip(1, -1)}>
        Upside down
      </button>
    </div>
  );
}
