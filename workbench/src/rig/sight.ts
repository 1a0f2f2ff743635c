// Which of the mount's sights the character looks down: 0 is the main one.
import { computed, signal } from "@preact/signals";
import { mount } from "./state";

export const chosenSight = signal(0);
export const sight = computed(() => Math.min(chosenSight.value, mount.value?.sights.others.length ?? 0));
