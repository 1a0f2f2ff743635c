// Says which of the character's clips the chosen weapon plays.
import type { Slot } from "boresight";
import type { JSX } from "preact";
import { sentenceCase } from "../inspector/words";
import { Section } from "../shell/parts";
import { weapon, weaponIndex } from "../state/project";
import type { Player, Setup } from "./player";

/** The slots whose motion the shooter makes where there is no clip. */
const MADE: readonly Slot[] = ["holster", "equip", "reload", "reload_empty", "cycle", "sprint", "inspect"];

function SlotRow({ slot, played }: { slot: Slot; played: string | undefined }): JSX.Element {
  const { slots, make_motions } = weapon.value.animation;
  const { clip } = slots[slot];
  const isTyped = clip !== "" && !clip.startsWith("Weapon"); // Few models have every clip of the usual names.
  const standIn = slot === "idle" ? "made stance" : make_motions && MADE.includes(slot) ? "made motion" : "none";
  return (
    <>
      <dt>{sentenceCase(slot.replace("_", " ")).replace("Ads", "ADS")}</dt>
      <dd>
        {played ?? <small>{standIn}</small>}
        {played === undefined && isTyped && <small class="warning"> "{clip}" isn't played</small>}
      </dd>
    </>
  );
}

export function ClipsPanel({ player: { handler, figure }, setup }: { player: Player; setup: Setup }): JSX.Element {
  const place = Math.min(weaponIndex.value, setup.weapons.length - 1);
  const { walk, run } = figure.legs ?? {};
  return (
    <Section title="Clips in use" open={false}>
      <dl class="range-clips" aria-label="Clips in use">
        {(Object.keys(weapon.value.animation.slots) as Slot[]).map((slot) => (
          <SlotRow key={slot} slot={slot} played={handler.shooter.loadout.clipName(place, slot)} />
        ))}
        {figure.legs && (
          <>
            <dt>Legs</dt>
            <dd>{walk && run ? [...new Set([walk.name, run.name])].join(", ") : <small>made steps</small>}</dd>
          </>
        )}
      </dl>
      <small>Add clips in the Rig view, and name others under Animation in the weapon's settings.</small>
    </Section>
  );
}
