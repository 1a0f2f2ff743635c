// A camera for each view. The names suit a character that faces +Z, whose right side ("side") is at -X.
import { OrthographicCamera, PerspectiveCamera, Vector3, type Camera } from "three";
import type { Triple, View } from "../job";
import type { Marks } from "./marks";

const EYE_FOV_DEG = 40;
const WIDE_EYE_FOV_DEG = 80; // Takes in the hands.
// The eye is inside the head. Clipping this fraction of the model's size, 5 cm of a person, hides the face.
const EYE_NEAR_FRACTION = 0.027;

const TOWARDS_CAMERA: Record<Exclude<View, "eye">, Triple> = {
  front: [0, 0, 1],
  back: [0, 0, -1],
  side: [-1, 0, 0],
  left: [1, 0, 0],
  top: [0, 1, 0],
  below: [0, -1, 0],
  "three-quarter": [-1, 0.4, 1],
  "three-quarter-left": [1, 0.4, 1],
};

export interface Framing {
  centre: Vector3;
  span: number;
  /** The longest side of the model's bounds. */
  modelSize: number;
  wideEye?: boolean;
}

function outsideCamera(towardsCamera: Triple, { centre, span, modelSize }: Framing): Camera {
  const distance = 3 * modelSize;
  const camera = new OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, 0, 2 * distance);
  const direction = new Vector3(...towardsCamera).normalize();
  if (Math.abs(direction.y) === 1) camera.up.set(0, 0, 1);
  camera.position.copy(centre).addScaledVector(direction, distance);
  camera.lookAt(centre);
  return camera;
}

function eyeCamera(marks: Marks | undefined, { modelSize, wideEye }: Framing): Camera {
  if (!marks?.eye) throw new Error("The report has no eye.");
  const fovDeg = wideEye ? WIDE_EYE_FOV_DEG : EYE_FOV_DEG;
  const camera = new PerspectiveCamera(fovDeg, 1, EYE_NEAR_FRACTION * modelSize, 20 * modelSize);
  camera.position.copy(marks.eye);
  camera.lookAt(marks.eye.clone().add(marks.sightLine));
  return camera;
}

export function cameraFor(view: View, framing: Framing, marks: Marks | undefined): Camera {
  const camera = view === "eye" ? eyeCamera(marks, framing) : outsideCamera(TOWARDS_CAMERA[view], framing);
  camera.updateMatrixWorld();
  return camera;
}
