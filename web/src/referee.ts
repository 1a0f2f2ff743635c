// Server checks: whether a shot that a client claims is the one that the server's gun fired.
import { withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core } from "./memory.js";
import { checkOptions } from "./options.js";
import { assign, entryOf, type Values } from "./struct.js";

/** What a client says that it fired. */
export interface Claim {
  /** An event's, or a copy of it. */
  shot: Values<C.Shot>;
  /** In the aim frame, from `firstPellet` on. With none, the claim is to the whole shot. */
  pellets?: readonly Readonly<Pick<C.Offset, "forward" | "right" | "up">>[];
  firstPellet?: number;
  /** In place of `firstPellet`, the index of each of `pellets`, in any order. */
  pelletIndices?: readonly number[];
}

/** What the server allows. It is apart from the claim, so that no client can choose it. */
export interface Allowances {
  /** For rounded pellets, cone and spray. By default they must be equal. */
  toleranceDeg?: number;
  /** For the server's speed differing from the client's; default 0.01. */
  speedToleranceMps?: number;
  /** For a rounded charge. By default it must be equal. */
  chargeTolerance?: number;
}

export interface Judgement {
  verdict: C.Verdict;
  /** Empty where the claim was accepted. */
  why: string;
}

export function judgeClaim(
  events: C.GunEvents,
  { shot, pellets = [], firstPellet, pelletIndices }: Claim,
  allowances: Allowances,
): Judgement {
  checkOptions(allowances, { toleranceDeg: true, speedToleranceMps: true, chargeTolerance: true });
  if (
    pelletIndices &&
    (pelletIndices.length !== pellets.length || pelletIndices.some((index) => index !== (index | 0)))
  ) {
    throw new TypeError('"pelletIndices" must have a whole number for each of "pellets".');
  }
  return withArena((arena) => {
    const claim = assign(arena.struct(C.Claim, core.bore_default_claim), {
      shot,
      firstPellet,
      ...allowances,
      pelletIndices: pelletIndices && arena.copy(Int32Array.from(pelletIndices)),
      pelletCount: pellets.length,
    });
    claim.pellets = arena.structs(C.Offset, pellets, (entry, pellet) => entry.copy(pellet));
    const why = arena.struct(C.Error);
    const verdict = core.bore_gun_judge(events.address, claim.address, why.address);
    return { verdict: entryOf(C.Verdict, verdict), why: why.message };
  });
}
