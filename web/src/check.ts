// Checks a rig: where it stops working, why, and which setting to change.
import { withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, readString } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { misfitOf, requireSetup, toInput, type SetupInput } from "./setup.js";
import { assign, checkIndex, entryOf, type Plain } from "./struct.js";

export interface CheckOptions {
  /** Which of the rig's mounts; default the first. */
  mount?: number;
  /** That mount's separate gun, to look at, and to see whether the rig was made for it. */
  gun?: SetupInput;
  /** The joint that holds that gun, where it is already among the character's joints and meshes. */
  gunJoint?: number;
  /** The game never sights this weapon, so neither its sights nor the eye are judged. */
  hipOnly?: boolean;
  /** A moment of the clip at which the weapon is raised, such as a preset's; default 0. */
  previewTimeS?: number;
  /** Sweep again fully sighted, if the mount has its sights on. */
  sighted?: boolean;
  /** Which sight then: 0, the default, is the main one. */
  sight?: number;
}

/** A box of directions round the pivot. */
export type CheckRange = Plain<C.CheckRange>;

/** One pose that was tried, for an editor to show again. Its target is in model space. */
export type CheckTrial = Plain<C.CheckTrial>;

/** The worst of all that one sweep tried in one direction. */
export interface CheckCell {
  /** Of AimFlag. */
  flags: number;
  /** Of FaultFlag. */
  faults: number;
  figures: Record<C.CheckFigure, number>;
  trial: CheckTrial;
}

/** One pass over every direction. */
export interface CheckSweep {
  name: string;
  /** From the pivot to the target. */
  distanceM: number;
  isSighted: boolean;
  /** Every CHECK_CELL_DEG: a row for each pitch from -90 to 90, with a cell for each yaw from -180 to 180. */
  cells: CheckCell[][];
}

export interface Finding {
  /** Such as "hand_off" or "angle_limited". */
  key: string;
  /** Completes "In 3 directions". */
  cause: string;
  /** Names the settings to change. */
  remedy: string;
  /** Otherwise a limit that acted as its settings say, or penetration that they allow. */
  isFault: boolean;
  directionCount: number;
  range: CheckRange;
  /** In the one of those directions that is nearest straight ahead. */
  trial: CheckTrial;
}

export interface CheckReport {
  /** 0 passes. */
  faultCount: number;
  /** Faults first. */
  findings: Finding[];
  /** The largest round straight ahead with no limit or fault, if there is one. */
  workingRange?: CheckRange;
  sweeps: CheckSweep[];
  /** The most that each figure may be without a fault. */
  bounds: Record<C.CheckFigure, number>;
  /** The largest value of each figure that rose above 0, and its place. */
  worst: Partial<Record<C.CheckFigure, Plain<C.CheckPeak>>>;
  /** The poses in which the meshes were looked at. */
  views: Plain<C.CheckView>[];
  /** Each figure that the meshes gave, where it came nearest to its bound. `view` is an index into `views`. */
  seen: Partial<Record<C.SeenFigure, Plain<C.SeenPeak>>>;
}

export interface FlagWords {
  /** One of AimFlag. */
  flag: number;
  key: string;
  /** Completes "In 3 frames". */
  meaning: string;
  /** Names the settings that change it. Absent where nothing is amiss. */
  remedy?: string;
}

function byFigure(valueAt: (index: number) => number): Record<C.CheckFigure, number> {
  const entries = C.CheckFigure.map((figure, index) => [figure, valueAt(index)]);
  return Object.fromEntries(entries) as Record<C.CheckFigure, number>;
}

function anglesWithin(limitDeg: number): number[] {
  return Array.from({ length: (2 * limitDeg) / C.CHECK_CELL_DEG + 1 }, (_, step) => step * C.CHECK_CELL_DEG - limitDeg);
}

function cellsOf(check: number, sweep: number): CheckCell[][] {
  return anglesWithin(90).map((pitchDeg) =>
    anglesWithin(180).map((yawDeg) => {
      const cell = new C.CheckCell(core.bore_check_cell_at(check, sweep, yawDeg, pitchDeg));
      return { ...cell.toJSON(), figures: byFigure((index) => cell.figures(index)) };
    }),
  );
}

function toReport(check: number): CheckReport {
  const report = new C.CheckReport(core.bore_check_summary(check));
  const peaks = C.CheckFigure.map((figure, index) => [figure, entryOf(report.worst, index).toJSON()] as const);
  const seen = C.SeenFigure.map((figure, index) => [figure, entryOf(report.seen, index).toJSON()] as const);
  return {
    faultCount: report.faultCount,
    findings: report.findings.slice(0, report.findingCount).map((finding) => ({
      ...finding.toJSON(),
      key: readString(finding.key),
      cause: readString(finding.cause),
      remedy: readString(finding.remedy),
    })),
    workingRange: report.worksAhead ? report.workingRange.toJSON() : undefined,
    sweeps: report.sweeps
      .slice(0, report.sweepCount)
      .map((sweep, index) => ({ ...sweep.toJSON(), name: readString(sweep.name), cells: cellsOf(check, index) })),
    bounds: byFigure(core.bore_check_bound),
    worst: Object.fromEntries(peaks.filter(([, peak]) => peak.sweep >= 0)),
    views: report.views.slice(0, report.viewCount).map((view) => view.toJSON()),
    seen: Object.fromEntries(seen.filter(([, peak]) => peak.view >= 0)),
  };
}

/**
 * Aims all round a character, in its clip, and looks at its meshes and its gun's, as `boresight check` does. Without
 * meshes the report has the finding "unseen". A rig that was made for another character or gun is a fault too.
 */
export function checkRig(rig: Draft<Rig>, character: SetupInput, options: CheckOptions = {}): CheckReport {
  checkOptions(options, {
    mount: true,
    gun: true,
    gunJoint: true,
    hipOnly: true,
    previewTimeS: true,
    sighted: true,
    sight: true,
  });
  const { mount = 0, gun, gunJoint, hipOnly, previewTimeS, sighted, sight } = options;
  // It also refuses a clip of another skeleton, and a module without set-up.
  const misfit = misfitOf(rig, character, { mount, gun });
  return withArena((arena) => {
    const file = rigCodec.toStruct(arena, rig);
    const input = assign(arena.struct(C.CheckInput, core.bore_default_check_input), {
      skeleton: character.skeleton.address,
      rig: file.rig.address,
      mount: entryOf(file.mounts, checkIndex(mount, file.mountCount)).address,
      clip: character.clip?.address,
      previewTimeS,
      sighted,
      sight,
      misfit: misfit === undefined ? 0 : arena.string(misfit),
      character: toInput(arena, character).address,
      gunFile: gun && toInput(arena, gun).address,
      gunJoint: gunJoint === undefined ? undefined : checkIndex(gunJoint, character.skeleton.jointCount),
      hipOnly,
    });
    const check = arena.attempt((error) => core.bore_check_create(input.address, error));
    arena.defer(() => core.bore_check_destroy(check));
    return toReport(check);
  });
}

/** What each of an aim result's flags means, and what to do about it. */
export function explainFlags(flags: number): FlagWords[] {
  requireSetup();
  return Array.from({ length: C.AIM_FLAG_COUNT }, (_, index) => new C.FlagWords(core.bore_aim_flag_words(index)))
    .filter(({ flag }) => (flags & flag) !== 0)
    .map(({ flag, key, meaning, remedy }) => ({
      flag,
      key: readString(key),
      meaning: readString(meaning),
      remedy: remedy ? readString(remedy) : undefined,
    }));
}
