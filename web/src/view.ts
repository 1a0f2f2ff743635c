// The core's pure functions for drawing: angles of view, easing, the reticle's cone, aim frames and the viewmodel.
// None allocates. A struct that one returns lasts until its next call.
import { Arena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { indexOfWord } from "./struct.js";

/** A live vector, a plain one, or three.js's. */
export type Point = Readonly<Pick<C.Vec3, "x" | "y" | "z">>;

/** A place and the way it faces, live or plain. */
export type FrameLike = Readonly<Record<"position" | "forward" | "up", Point>>;

type Turn = Readonly<Pick<C.Angles, "yaw" | "pitch" | "roll">>;

export function plainPoint({ x, y, z }: Point): Point {
  return { x, y, z };
}

export function copyFrame(frame: C.Frame, from: FrameLike): C.Frame {
  frame.position.copy(from.position);
  frame.forward.copy(from.forward);
  frame.up.copy(from.up);
  return frame;
}

function createScratch() {
  const arena = new Arena();
  return {
    space: arena.struct(C.CameraDef, core.bore_default_camera_def).space,
    frame: arena.struct(C.Frame),
    turn: arena.struct(C.Angles),
    turned: arena.struct(C.Frame),
    inFrame: arena.struct(C.Offset),
    offset: arena.struct(C.Offset),
    vector: arena.struct(C.Vec3),
    point: arena.struct(C.Vec3),
    given: arena.struct(C.Vec3),
    matrix: arena.struct(C.Matrix),
    posed: arena.struct(C.Transform),
    scaled: arena.struct(C.Transform),
  };
}

/** Made on first use, since the module has no memory before `init`. */
let scratch: ReturnType<typeof createScratch> | undefined;

/** The vertical angle, on every screen, of an angle of view that is horizontal at 16:9. */
export function fovVertical(fovDeg: number): number {
  return direct.bore_fov_vertical(fovDeg);
}

/** The reverse, as for a three.js camera's `fov`. */
export function fovFromVertical(verticalDeg: number): number {
  return direct.bore_fov_from_vertical(verticalDeg);
}

/** The horizontal angle on a screen whose width over its height is `aspect`. */
export function fovAtAspect(fovDeg: number, aspect: number): number {
  return direct.bore_fov_at_aspect(fovDeg, aspect);
}

export function fovFromAspect(horizontalDeg: number, aspect: number): number {
  return direct.bore_fov_from_aspect(horizontalDeg, aspect);
}

/** tan(base / 2) / tan(fov / 2) */
export function fovMagnification(baseFovDeg: number, fovDeg: number): number {
  return direct.bore_fov_magnification(baseFovDeg, fovDeg);
}

/** A curve from 0 at 0 to 1 at 1. */
export function ease(easing: C.Easing, fraction: number): number {
  return direct.bore_ease(indexOfWord(C.Easing, easing), fraction);
}

/** The radius of a cone on a screen `heightPx` high. */
export function coneRadiusPx(coneDeg: number, fovDeg: number, heightPx: number): number {
  return direct.bore_reticle_cone_radius_px(coneDeg, fovDeg, heightPx);
}

/** A vector given along a frame's forward, right and up, such as a pellet, in the frame's space: by default, glTF's. */
export function frameToModel(
  frame: FrameLike,
  offset: Readonly<Pick<C.Offset, "forward" | "right" | "up">>,
  space?: C.Space,
): C.Vec3 {
  scratch ??= createScratch();
  scratch.offset.copy(offset);
  direct.bore_frame_to_model(
    scratch.vector.address,
    (space ?? scratch.space).address,
    copyFrame(scratch.frame, frame).address,
    scratch.offset.address,
  );
  return scratch.vector;
}

/** The reverse. */
export function frameFromModel(frame: FrameLike, vector: Point, space?: C.Space): C.Offset {
  scratch ??= createScratch();
  const { inFrame, given } = scratch;
  const { address } = copyFrame(scratch.frame, frame);
  given.copy(vector);
  direct.bore_frame_from_model(inFrame.address, (space ?? scratch.space).address, address, given.address);
  return inFrame;
}

/** The frame turned about its own axes: yaw to the right, pitch up, then roll. */
export function frameTurn(frame: FrameLike, turnDeg: Turn, space?: C.Space): C.Frame {
  scratch ??= createScratch();
  const { turned, turn } = scratch;
  const { address } = copyFrame(scratch.frame, frame);
  turn.copy(turnDeg);
  direct.bore_frame_turn(turned.address, (space ?? scratch.space).address, address, turn.address);
  return turned;
}

/** What to apply to the posed arms and weapon before they are drawn, in the coordinates that `camera` is given in. */
export function viewmodelMatrix(zoom: C.ZoomResult, camera: FrameLike, pass: C.ViewmodelPass): C.Matrix {
  scratch ??= createScratch();
  const passIndex = indexOfWord(C.ViewmodelPass, pass);
  direct.bore_viewmodel_matrix(
    scratch.matrix.address,
    zoom.address,
    copyFrame(scratch.frame, camera).address,
    passIndex,
  );
  return scratch.matrix;
}

/** The place in the world that covers a point of the posed viewmodel on the screen. Start tracers from the muzzle's. */
export function viewmodelToWorld(zoom: C.ZoomResult, camera: FrameLike, point: Point): C.Vec3 {
  scratch ??= createScratch();
  scratch.given.copy(point);
  direct.bore_viewmodel_to_world(
    scratch.point.address,
    zoom.address,
    copyFrame(scratch.frame, camera).address,
    scratch.given.address,
  );
  return scratch.point;
}

/** A weapon's local transform, as it was posed, with its `viewmodel_scale` applied about a point of its own. */
export function viewmodelScaleWeapon(
  position: Point,
  rotation: Point & { readonly w: number },
  scale: Point,
  grip: Point,
  viewmodelScale: number,
): C.Transform {
  scratch ??= createScratch();
  const { posed, scaled, given } = scratch;
  posed.translation.copy(position);
  posed.rotation.copy(rotation);
  posed.scale.copy(scale);
  given.copy(grip);
  direct.bore_viewmodel_scale_weapon(scaled.address, posed.address, given.address, viewmodelScale);
  return scaled;
}
