// Makes a rig from joints that the user picks, for a character that set-up can't read or reads wrongly.
import { Rig } from "boresight";
import { createRef, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { NumberField, TextField } from "../inspector/fields";
import { JOINT_LIST } from "../inspector/setting";
import { Row, Section } from "../shell/parts";
import { attempt } from "../state/notices";
import { edit, project, type Picks } from "../state/project";
import { AXES, rightOf } from "../models/axes";
import { holds } from "../models/branches";
import { carryToRig } from "../scene/corrections";
import { isBareHanded } from "./grips";
import { withPickedArms } from "./picked-arms";
import { presetBehind } from "../scene/hold";
import type { Model } from "../models/models";
import { propose } from "../models/setup";
import * as state from "./state";

const MAIN_ARM = ["Shoulder", "Elbow", "Wrist"] as const;
const OTHER_ARM = ["Other shoulder", "Other elbow", "Other wrist"] as const;
const SLOTS = [...MAIN_ARM, "Weapon", ...OTHER_ARM] as const;

type Slot = (typeof SLOTS)[number];
type Joints = Partial<Record<Slot, string>>;
type Facing = NonNullable<Picks["facing"]>;

/** Corrections to the character stay, and so does the shown mount where its muzzle is on the same joint. */
function withCorrections(body: Model, found: Rig): Rig {
  const [scene, index] = [project.value, state.mountIndex.value];
  const [shown, made] = [state.mount.value, found.mounts[0]];
  if (!scene.rig || state.rigFailure.value || !shown || !made) return found;
  const began = presetBehind(scene, body, state.models.value?.gun, index) ?? found;
  return carryToRig([began, scene.rig, found], shown.muzzle.joint === made.muzzle.joint ? shown : made, index);
}

/** The muzzle's joint of the shown mount, or else of the best preset, among those whose weapon the picked arm holds. */
function weaponHeld({ character }: Model, { Shoulder }: Joints): string | undefined {
  if (!Shoulder) return undefined;
  const shoulder = character.joint(Shoulder);
  const presets = (state.proposal.value?.presets ?? []).map(({ rig }) => ({ rig, mount: rig.mounts[0] }));
  const held = [{ rig: state.rig.value, mount: state.mount.value }, ...presets].find(({ rig, mount }) => {
    if (!rig || !mount || isBareHanded(rig, mount)) return false;
    // A weapon may hang outside the arms, and then the mount says whose it is.
    const owner = rig.arms.find(({ name }) => name === mount.grips[0]?.arm);
    return [mount.muzzle.joint, owner?.hand].some((joint) => joint && holds(shoulder, character.joint(joint)));
  });
  return held?.mount?.muzzle.joint;
}

/** Whatever set-up can work out once it is told the weapon's joint is kept. The picked arms replace its own. */
function rigFrom(body: Model, joints: Joints, facing: Facing): Rig {
  const muzzle = joints.Weapon || [weaponHeld(body, joints), joints.Wrist, joints.Elbow, joints.Shoulder].find(Boolean);
  if (!muzzle) throw new Error("Pick the weapon's joint, or the joints of the arm that holds it.");
  const arms = Object.entries({ main: MAIN_ARM, other: OTHER_ARM })
    .map(([name, slots]) => ({ name, picked: slots.map((slot) => joints[slot] ?? "") }))
    .filter(({ picked }) => picked.some(Boolean))
    .map(({ name, picked: [upper = "", lower = "", hand = ""] }) => ({ name, upper, lower, hand }));
  const { presets, failure } = propose(body, undefined, { clip: state.setupClip.value, muzzle });
  if (failure && arms.length === 0) throw new Error(failure);
  const found = withCorrections(
    body,
    presets[0]?.rig ?? Rig.from({ mounts: [{ name: muzzle, muzzle: { joint: muzzle } }] }),
  );
  const space = { ...found.space, ...facing };
  const rig = { ...found, space: { ...space, right: rightOf(space.forward, space.up) ?? space.right } };
  if (arms.length === 0) return Rig.from(rig);
  return withPickedArms(rig, Math.min(state.mountIndex.value, rig.mounts.length - 1), arms);
}

function FacingFields({ facing, onChange }: { facing: Facing; onChange: (facing: Facing) => void }): JSX.Element {
  const shown = { ...state.space.value, ...facing };
  const unit = useMemo(() => Rig.schema().properties?.space?.properties?.units_per_metre, []);
  const menu = (label: string, key: "forward" | "up"): JSX.Element => (
    <Row label={label}>
      <select
        aria-label={label}
        value={shown[key]}
        onChange={(event) => onChange({ ...facing, [key]: event.currentTarget.value })}
      >
        {AXES.map((axis) => (
          <option key={axis} value={axis}>
            {axis.toUpperCase()}
          </option>
        ))}
      </select>
    </Row>
  );
  return (
    <>
      {menu("Faces", "forward")}
      {menu("Up", "up")}
      <Row label="One metre">
        <NumberField
          label="One metre"
          unit="units"
          value={shown.units_per_metre}
          minimum={unit?.minimum}
          maximum={unit?.maximum}
          onCommit={(value) => onChange({ ...facing, units_per_metre: value })}
        />
      </Row>
    </>
  );
}

function set(slot: Slot, joint: string): void {
  const { picks } = project.peek();
  edit(`Pick ${slot.toLowerCase()}`, { picks: { ...picks, joints: { ...picks?.joints, [slot]: joint } } });
}

/** Picking goes on down an arm, and stops at its wrist. */
function pick(slot: Slot | undefined, below?: string): void {
  state.picking.value = slot && {
    what: slot,
    below,
    take: (joint) => {
      const next = /wrist|weapon/i.test(slot) ? undefined : SLOTS[SLOTS.indexOf(slot) + 1];
      const isEnd = state.models.peek()?.body.character.joint(joint).children.length === 0;
      set(slot, joint);
      pick(isEnd ? undefined : next, joint);
    },
  };
}

const instructions = createRef<HTMLElement>();

/** Brings the panel into view, and starts picking where a slot is given. */
export function showJointPanel(slot?: Slot): void {
  const section = instructions.current?.closest("details");
  if (section) Object.assign(section, { open: true }).scrollIntoView({ block: "nearest" });
  pick(slot);
}

export function JointPanel({ body }: { body: Model }): JSX.Element {
  const { joints = {}, facing = {} } = project.value.picks ?? {};
  const apply = (): void => {
    pick(undefined);
    attempt(() => state.editRig("Pick joints", rigFrom(body, joints, facing)));
  };
  return (
    <Section
      title="Pick joints by hand"
      open={state.proposal.value?.failure !== undefined || Object.values(joints).some(Boolean)}
    >
      <small ref={instructions}>
        Give the arm that holds the weapon. The weapon itself, where set-up doesn't find it in that hand, and a second
        arm are optional. Then line the bore up with its gizmo.
      </small>
      {SLOTS.map((slot) => {
        const isPicking = state.picking.value?.what === slot;
        return (
          <div key={slot} class="row rig-joint">
            <span>{slot}</span>
            <TextField
              label={slot}
              list={JOINT_LIST}
              value={joints[slot] ?? ""}
              onCommit={(joint) => set(slot, joint)}
            />
            <button
              aria-label={`Pick ${slot.toLowerCase()}`}
              aria-pressed={isPicking}
              title="Click the joint on the model"
              onClick={() => pick(isPicking ? undefined : slot)}
            >
              Pick
            </button>
          </div>
        );
      })}
      <FacingFields
        facing={facing}
        onChange={(changed) => edit("Change the axes", { picks: { joints, facing: changed } })}
      />
      <button onClick={apply}>Use these joints</button>
    </Section>
  );
}
