// The menu that pairs the chosen weapon with a gun.
import { computed } from "@preact/signals";
import { MAX_MOUNTS } from "boresight";
import type { JSX } from "preact";
import { pairWithGun, pairWithMount, pairWithPreset } from "../rig/commands";
import { aimsOwnGun, isSeparate } from "../scene/mounts";
import { isBuiltIn } from "../scene/pairing";
import { pairs } from "../scene/pairs";
import { propose } from "../models/setup";
import { body, mountLabels, rig, slots, unusedBuiltInGuns } from "../rig/state";
import { attempt } from "../state/notices";
import { weaponIndex } from "../state/project";
import { openOnArrow } from "./open-on-arrow";
import { Row } from "./parts";

const GROUPS = { project: "This project's", own: "The character's own", builtIn: "Built in" };

interface Option {
  group: keyof typeof GROUPS;
  value: string;
  label: string;
  choose: () => unknown;
  needsMount?: boolean;
}

/** The best preset for each gun that is part of the character. */
const ownPresets = computed(() => {
  const presets = body.value ? propose(body.value).presets : [];
  const found = presets.flatMap((preset) => preset.rig.mounts.filter(aimsOwnGun).map((mount) => ({ preset, mount })));
  return found.filter(
    ({ mount }, at) => found.findIndex((each) => each.mount.muzzle.joint === mount.muzzle.joint) === at,
  );
});

const options = computed((): Option[] => {
  const mounts = rig.value?.mounts ?? [];
  const mounted = slots.value.flatMap(({ id, gun }, at): Option[] => {
    const mount = mounts[at];
    if (!mount || isSeparate(mount) !== (gun !== undefined)) return [];
    const group = !gun ? "own" : isBuiltIn(gun) ? "builtIn" : "project";
    return [{ group, value: id, label: mountLabels.value[at] ?? "", choose: () => pairWithMount(id) }];
  });
  const unmounted = ownPresets.value
    .filter(({ mount }) => !mounts.some(({ muzzle }) => muzzle.joint === mount.muzzle.joint))
    .map(({ preset, mount }) => ({ group: "own" as const, label: mount.name, choose: () => pairWithPreset(preset) }));
  const builtIn = unusedBuiltInGuns.value.map((gun) => ({
    group: "builtIn" as const,
    label: gun.name,
    choose: () => pairWithGun(gun),
  }));
  return [
    ...mounted,
    ...[...unmounted, ...builtIn].map((each, at) => ({ ...each, value: `new ${at}`, needsMount: true })),
  ];
});

export function GunMenu(): JSX.Element {
  const chosen = slots.value[pairs.value[weaponIndex.value]?.mount ?? -1]?.id ?? "";
  const isFull = slots.value.length >= MAX_MOUNTS;
  const onChange = ({ currentTarget: menu }: JSX.TargetedEvent<HTMLSelectElement>): void => {
    const wanted = options.value.find(({ value }) => value === menu.value);
    // It shows the choice only once that is made, since it may be refused.
    menu.value = chosen;
    attempt(() => (wanted ? wanted.choose() : pairWithMount(undefined)));
  };
  return (
    <Row label="Gun">
      <select
        aria-label="Gun"
        title="The model that this weapon fires from"
        value={chosen}
        onChange={onChange}
        onKeyDown={openOnArrow}
      >
        <option value="">Automatic</option>
        {Object.entries(GROUPS).map(([name, label]) => {
          const listed = options.value.filter(({ group }) => group === name);
          return (
            listed.length > 0 && (
              <optgroup key={name} label={label}>
                {listed.map(({ value, label, needsMount }) => (
                  <option key={value} value={value} disabled={needsMount && isFull}>
                    {label}
                  </option>
                ))}
              </optgroup>
            )
          );
        })}
      </select>
    </Row>
  );
}
