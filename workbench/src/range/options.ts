// How the range is being watched and played. None of it is part of the project.
import { signal } from "@preact/signals";
import type { StagesOff } from "./stages";

export const firstPerson = signal(false);
export const freeAim = signal(false);
export const timeScale = signal(1);
export const stagesOff = signal<StagesOff>(new Set());
export const mouseDegPerCount = signal(0.08);

/** The character plays by itself until the user takes over. */
export const drilling = signal(true);
