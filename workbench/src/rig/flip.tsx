// Turns a separate gun that set-up has read the wrong way round.
import type { JSX } from "preact";
import { Vector3 } from "three";
import { attempt } from "../state/notices";
import { axisOf, HINTS } from "../models/axes";
import type { Triple } from "../models/geometry";
import { propose } from "../models/setup";
import { changeHold } from "./commands";
import { models, mount } from "./state";

export function FlipButtons(): JSX.Element | null {
  const { body, gun } = models.value ?? {};
  if (!body || !gun || !mount.value?.attachment.joint) return null;
  const { forward, up } = mount.value.gun.muzzle;
  const hint = (axis: Triple, sign: number) => HINTS[axisOf(new Vector3(...axis).multiplyScalar(sign))];
  // Both are given, or set-up would choose the other afresh.
  const [reversed, inverted] = [
    { forward: hint(forward, -1), up: hint(up, 1) },
    { forward: hint(forward, 1), up: hint(up, -1) },
  ];
  // Set-up is slow, so it is asked only about a gun that may have marked sights.
  const mayBeMarked = gun.character.joints.some((joint) => /sight/i.test(joint?.name ?? ""));
  const isFixed = mayBeMarked && propose(body, gun, { attach: reversed }).failure !== undefined;
  return (
    <div class="buttons" role="group" aria-label="Flip the gun">
      <button
        title={isFixed ? "Its marked sights say which end is the muzzle" : "Take the gun's other end for its muzzle"}
        disabled={isFixed}
        onClick={() => attempt(() => changeHold(reversed))}
      >
        End for end
      </button>
      <button title="Take the gun's other side for its top" onClick={() => attempt(() => changeHold(inverted))}>
        Upside down
      </button>
    </div>
  );
}
