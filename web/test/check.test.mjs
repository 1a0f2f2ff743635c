// Checking a rig from JavaScript.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, checkRig, explainFlags, Rig } from "boresight";
import { Folder, assertNear } from "../../tests/cli/support/command.mjs";
import { character } from "./support/armed.mjs";

const [{ rig, previewTimeS }] = character.proposeRigs();
const holder = { skeleton: character.skeleton, clip: character.clip(character.aimingClip) };

test("a check finds what the command does", (t) => {
  const theirs = new Folder(t).json("check mannequin --weapon rifle");
  const ours = character.checkRig(rig, { previewTimeS, sighted: true });
  const range = (each) => ({
    yaw_deg: [each.minYawDeg, each.maxYawDeg],
    pitch_deg: [each.minPitchDeg, each.maxPitchDeg],
  });
  assert.equal(ours.faultCount, 0);
  assert.deepEqual(range(ours.workingRange), theirs.working_range);
  assert.deepEqual(
    ours.findings.map((each) => [each.key, each.remedy, range(each.range)]),
    theirs.findings.map((each) => [each.key, each.remedy, each.range]),
  );
  assert.equal(ours.sweeps[ours.worst.joint_step_deg.sweep].name, theirs.worst.joint_step_deg.sweep);
  assertNear(ours.seen.gun_depth_m.value, theirs.seen.gun_depth_m.value, 0.001);

  // The mannequin faces +Z, so its right is -X. Opposite cells' targets lie on either side of the pivot.
  const { cells, distanceM } = ours.sweeps[3];
  const [left, right, behind] = [18, 54, 72].map((column) => cells[18][column]);
  assert.deepEqual([cells.length, right.trial.yawDeg, right.trial.pitchDeg, right.trial.isSighted], [37, 90, 0, true]);
  assertNear(left.trial.target.x - right.trial.target.x, 2 * distanceM, 1e-4);
  assert.deepEqual(
    [right.flags & AimFlag.angleLimited, behind.flags & AimFlag.angleLimited],
    [0, AimFlag.angleLimited],
  );
  const limited = ours.findings.find(({ key }) => key === "angle_limited").trial;
  assert.ok(ours.sweeps[0].cells[18 + limited.pitchDeg / 5][36 + limited.yawDeg / 5].flags & AimFlag.angleLimited);
});

test("the meshes show a muzzle that is off the barrel, and without them the report says that it couldn't look", () => {
  const [{ muzzle }] = rig.mounts;
  const ahead = muzzle.position.map((part, axis) => part + 0.1 * muzzle.forward[axis]);
  const wrong = Rig.set(rig, "mounts[0].muzzle.position", ahead);
  const { findings, seen } = character.checkRig(wrong, { previewTimeS, hipOnly: true });
  assert.equal(findings[0].key, "muzzle_off_barrel");
  assertNear(seen.muzzle_gap_m.value, 0.1, 0.005);
  const blind = checkRig(wrong, holder, { previewTimeS });
  assert.deepEqual([blind.faultCount, blind.findings.at(-1).key, blind.seen], [0, "unseen", {}]);
});

test("a rig that can't turn its weapon has a fault that names the setting", () => {
  const miss = checkRig(Rig.set(rig, "mounts[0].pivot.enabled", false), holder).findings[0];
  assert.deepEqual([miss.key, miss.isFault], ["miss", true]);
  assert.match(miss.remedy, /pivot\.enabled/);
});

test("a rig that was made for longer bones is a misfit", () => {
  const longer = rig.made_for.map((bone) => ({ ...bone, translation: bone.translation.map((part) => 1.2 * part) }));
  const other = { ...rig, made_for: longer };
  assert.equal(checkRig(other, holder).findings[0].key, "misfit");
});

test("a mount or an option that doesn't exist is refused", () => {
  assert.throws(() => checkRig(rig, holder, { mount: 1 }), RangeError);
  assert.throws(() => checkRig(rig, holder, { sights: true }), /no option "sights"/);
});

test("flags are explained, with a remedy where something is amiss", () => {
  const [hit, clamped, ...others] = explainFlags(AimFlag.onTarget | AimFlag.clamped);
  assert.deepEqual([hit.key, hit.remedy, others], ["on_target", undefined, []]);
  assert.match(clamped.remedy, /pivot\.clamp/);
});
