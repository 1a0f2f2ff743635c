// Draws the course: sky, floor, the wall with its grid in degrees, targets and cover.
import * as T from "three";
import { RANGE_RADIUS_M, SOLIDS, TARGET_SIZE_M, TARGETS, WALL, type Solid, type Target } from "./course";

const COLOURS = {
  zenith: "#27364d",
  horizon: "#93a3b8",
  floor: "#4d5869",
  grid: "#5b677a",
  marking: "#aab5c6",
  wall: "#dfe4ec",
  cover: "#8793a6",
  post: "#2a303a",
  target: "#ffffff",
  ink: "#39424f",
  accent: "#f2b04a",
};

/** Keeps paint from fighting with the face that it is on. */
const PAINT_M = 0.002;
const BLOCK_M = { x: 0.55, y: 0.3 };

export function createLights(): T.Object3D {
  const sun = new T.DirectionalLight("#fff3e0", 2);
  sun.position.set(-3, 4, -4);
  return new T.Group().add(sun, new T.HemisphereLight("#e6edff", "#8a90a0", 1.9));
}

/** A picture that faces the firing mark. `paint` works in metres from its middle, with y down. */
function sign(
  widthM: number,
  heightM: number,
  pixels: number,
  paint: (pen: CanvasRenderingContext2D) => void,
): T.Mesh<T.BufferGeometry, T.MeshBasicMaterial> {
  const scale = pixels / widthM;
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: heightM * scale });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  paint(pen);
  const map = Object.assign(new T.CanvasTexture(canvas), { colorSpace: T.SRGBColorSpace });
  const material = new T.MeshBasicMaterial({
    map,
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetUnits: -4,
  });
  return new T.Mesh(new T.PlaneGeometry(widthM, heightM).rotateY(Math.PI), material);
}

function write(pen: CanvasRenderingContext2D, text: string, x: number, y: number, sizeM: number): void {
  const fontPx = 100; // Browsers round a small font, whatever the transform.
  pen.save();
  pen.transform(sizeM / fontPx, 0, 0, sizeM / fontPx, x, y);
  Object.assign(pen, { font: `600 ${fontPx}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** Ruled in degrees, as seen from an eye at that height over the mark. */
export function createWallFace(eyeM: number): T.Mesh<T.BufferGeometry, T.MeshBasicMaterial> {
  const { widthM, heightM, distanceM } = WALL;
  const face = sign(widthM, heightM, 1536, (pen) => {
    const level = heightM / 2 - eyeM;
    for (let degrees = -20; degrees <= 20; degrees++) {
      const offset = distanceM * Math.tan(T.MathUtils.degToRad(degrees));
      const major = degrees % 5 === 0;
      const thickness = major ? 0.016 : 0.008;
      pen.fillStyle = COLOURS.ink + (degrees === 0 ? "c0" : major ? "70" : "30");
      pen.fillRect(offset - thickness / 2, -heightM / 2, thickness, heightM);
      pen.fillRect(-widthM / 2, level - offset - thickness / 2, widthM, thickness);
      pen.fillStyle = COLOURS.ink;
      if (!major) continue;
      if (Math.abs(degrees) <= 10) write(pen, `${Math.abs(degrees)}°`, offset + 0.24, heightM / 2 - 0.16, 0.22);
      if (degrees >= -5) write(pen, `${Math.abs(degrees)}°`, 0.56 - widthM / 2, level - offset - 0.13, 0.22);
    }
  });
  face.position.set(0, heightM / 2, distanceM - PAINT_M);
  return face;
}

/** Over a point. Far ones are larger, so that all can be read from the mark. */
function label(text: string, { x, y, z }: T.Vector3, distanceM: number): T.Mesh {
  const mesh = sign(4, 1, 512, (pen) => {
    pen.fillStyle = COLOURS.target;
    write(pen, text, 0, 0, 0.8);
  });
  const sizeM = 0.2 + 0.017 * distanceM;
  mesh.scale.setScalar(sizeM);
  mesh.position.set(x, y + 0.7 * sizeM, z);
  return mesh;
}

function targetFace({ centre }: Target): T.Mesh {
  const face = sign(TARGET_SIZE_M, TARGET_SIZE_M, 256, (pen) => {
    Object.assign(pen, { strokeStyle: COLOURS.ink, fillStyle: COLOURS.accent, lineWidth: 0.012 });
    for (const radiusM of [0.34, 0.22, 0.1]) {
      pen.beginPath();
      pen.arc(0, 0, radiusM, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.fill();
  });
  face.position.copy(centre).z -= PAINT_M;
  return face;
}

function onFloor(geometry: T.BufferGeometry, color: string, opacity: number): T.Mesh {
  const material = new T.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
  return new T.Mesh(geometry.rotateX(-Math.PI / 2), material);
}

/** Cheap enough for a software renderer. */
export function createShadow(geometry: T.BufferGeometry): T.Mesh {
  return onFloor(geometry, "#10141b", 0.25);
}

/** Lines between the blocks of cover, by which to judge how near it is. */
function joints(size: T.Vector3): T.Object3D[] {
  const material = new T.LineBasicMaterial({ color: COLOURS.ink, opacity: 0.45, transparent: true });
  return (["x", "y"] as const).flatMap((axis) => {
    const count = Math.round(size[axis] / BLOCK_M[axis]);
    const slice = size.clone().addScalar(2 * PAINT_M);
    slice[axis] /= count;
    const geometry = new T.EdgesGeometry(new T.BoxGeometry(...slice));
    return Array.from({ length: count }, (_, index) => {
      const lines = new T.LineSegments(geometry, material);
      lines.position[axis] = (index + 0.5 - count / 2) * slice[axis];
      return lines;
    });
  });
}

function solidParts({ kind, box }: Solid): T.Object3D[] {
  const [size, centre] = [box.getSize(new T.Vector3()), box.getCenter(new T.Vector3())];
  const mesh = new T.Mesh(new T.BoxGeometry(...size), new T.MeshLambertMaterial({ color: COLOURS[kind] }));
  mesh.position.copy(centre);
  if (kind === "cover") mesh.add(...joints(size));
  if (kind === "target") return [mesh];
  const shadow = createShadow(new T.PlaneGeometry(size.x + 0.3, size.z + 0.3));
  shadow.position.copy(centre).y = 0;
  return [mesh, shadow];
}

/** A line to each metre, in short pieces: a software renderer loses a long one that passes behind the camera. */
function floorGrid(): T.Object3D {
  const halfM = 20;
  const ends: number[] = [];
  for (let line = -halfM; line <= halfM; line++) {
    for (let from = -halfM; from < halfM; from++)
      ends.push(line, 0, from, line, 0, from + 1, from, 0, line, from + 1, 0, line);
  }
  const geometry = new T.BufferGeometry().setAttribute("position", new T.Float32BufferAttribute(ends, 3));
  const material = new T.LineBasicMaterial({ color: COLOURS.grid, depthWrite: false });
  return Object.assign(new T.LineSegments(geometry, material), { renderOrder: -1 });
}

/** The floor and sky write no depth, so whatever lies on the floor needs no offset from it. */
function backdrop(): T.Object3D[] {
  const dome = new T.SphereGeometry(4 * RANGE_RADIUS_M, 16, 48);
  const points = dome.getAttribute("position");
  const colours = Array.from({ length: points.count }, (_, index) => {
    const height = points.getY(index) / dome.parameters.radius;
    const [far, share] = height > 0 ? [COLOURS.zenith, height ** 0.45] : [COLOURS.floor, -height * 16];
    return new T.Color(COLOURS.horizon).lerp(new T.Color(far), Math.min(share, 1)).toArray();
  });
  dome.setAttribute("color", new T.Float32BufferAttribute(colours.flat(), 3));
  const material = new T.MeshBasicMaterial({ vertexColors: true, side: T.BackSide, fog: false, depthWrite: false });
  const sky = Object.assign(new T.Mesh(dome, material), { renderOrder: -2 });
  const rings = TARGETS.map(({ distanceM }) =>
    onFloor(new T.RingGeometry(distanceM * 0.99, distanceM, 128), COLOURS.marking, 0.7),
  );
  return [sky, floorGrid(), ...rings, onFloor(new T.RingGeometry(0.52, 0.55, 48), COLOURS.accent, 0.9)];
}

export function createScenery(): T.Scene {
  const scene = new T.Scene();
  scene.fog = new T.Fog(COLOURS.horizon, 20, 4 * RANGE_RADIUS_M);
  return scene.add(
    createLights(),
    ...backdrop(),
    ...SOLIDS.filter(({ kind }) => kind !== "floor").flatMap(solidParts),
    label(`${WALL.distanceM} m`, new T.Vector3(0, WALL.heightM, WALL.distanceM), WALL.distanceM),
    ...TARGETS.map(targetFace),
    ...TARGETS.map(({ distanceM, centre, box }) => label(`${distanceM} m`, centre.clone().setY(box.max.y), distanceM)),
  );
}
