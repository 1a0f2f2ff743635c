// Says that the rig was made for another character or gun, for as long as that is so.
import type { JSX } from "preact";
import { attempt } from "../state/notices";
import { setUpAfresh } from "./commands";
import { misfit, models, rig } from "./state";

export function MisfitCard(): JSX.Element | null {
  const [found, shown] = [misfit.value, models.value];
  if (!found || !shown) return null;
  const { body, gun } = shown;
  const mount = rig.value?.mounts[found.mount ?? -1];
  const [part, model] = mount
    ? ["mount", gun && mount.attachment.joint ? gun.name : `the gun that ${body.name} has`]
    : ["rig", body.name];
  return (
    <section class="card rig-misfit" role="alert" aria-label="Misfit">
      <div>
        <b>
          This {part} wasn't made for {model}.
        </b>
        <small>{found.reason}</small>
      </div>
      <button
        class="primary"
        title={`Replace the ${part} with what set-up finds. Undo goes back.`}
        onClick={() => attempt(setUpAfresh)}
      >
        Set up afresh
      </button>
    </section>
  );
}
