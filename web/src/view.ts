// The core's pure functions for drawing: angles of view, the reticle's cone, aim frames and the viewmodel.
// None allocates. A struct that one returns lasts until its next call.
import { Arena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { indexOfWord } from "./struct.js";

type Point = Readonly<Pick<C.Vec3, "x" | "y" | "z">>;

function createScratch() {
  const arena = new Arena();
  return {
    space: arena.struct(C.CameraDef, core.bore_default_camera_def).space,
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

/** The radius of a cone on a screen `heightPx` high. */
export function coneRadiusPx(coneDeg: number, fovDeg: number, heightPx: number): number {
  return direct.bore_reticle_cone_radius_px(coneDeg, fovDeg, heightPx);
}

/** A vector given along a frame's forward, right and up, such as a pellet, in the frame's space: by default, glTF's. */
export function frameToModel(
  frame: C.Frame,
  offset: Readonly<Pick<C.Offset, "forward" | "right" | "up">>,
  space?: C.Space,
): C.Vec3 {
  scratch ??= createScratch();
  scratch.offset.copy(offset);
  direct.bore_frame_to_model(
    scratch.vector.address,
    (space ?? scratch.space).address,
    frame.address,
    scratch.offset.address,
  );
  return scratch.vector;
}

/** What to apply to the posed arms and weapon before they are drawn, in the coordinates that `camera` is given in. */
export function viewmodelMatrix(zoom: C.ZoomResult, camera: C.Frame, pass: C.ViewmodelPass): C.Matrix {
  scratch ??= createScratch();
  const passIndex = indexOfWord(C.ViewmodelPass, pass);
  direct.bore_viewmodel_matrix(scratch.matrix.address, zoom.address, camera.address, passIndex);
  return scratch.matrix;
}

/** The place in the world that covers a point of the posed viewmodel on the screen. Start tracers from the muzzle's. */
export function viewmodelToWorld(zoom: C.ZoomResult, camera: C.Frame, point: Point): C.Vec3 {
  scratch ??= createScratch();
  scratch.given.copy(point);
  direct.bore_viewmodel_to_world(scratch.point.address, zoom.address, camera.address, scratch.given.address);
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
