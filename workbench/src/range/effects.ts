// What a shot leaves to be seen: its hits, tracers and muzzle flash. They run on the range's clock.
import * as T from "three";
import type { Impact } from "./course";

const MOST_HITS = 2000;
const HIT_COLOURS = { latest: new T.Color("#e8442e"), earlier: new T.Color("#2a303a") };
const TRACER = { most: 128, speedMps: 160, lengthM: 3, radiusM: 0.005 };
const FLASH_S = 0.04;
const AHEAD = new T.Vector3(0, 0, 1);

const placed = new T.Object3D();

function instances(geometry: T.BufferGeometry, material: T.Material, most: number): T.InstancedMesh {
  return Object.assign(new T.InstancedMesh(geometry, material, most), { count: 0, frustumCulled: false });
}

function place(mesh: T.InstancedMesh, index: number, position: T.Vector3, direction: T.Vector3): void {
  placed.position.copy(position);
  placed.quaternion.setFromUnitVectors(AHEAD, direction);
  placed.updateMatrix();
  mesh.setMatrixAt(index, placed.matrix);
  mesh.instanceMatrix.needsUpdate = true;
}

/** The latest burst's stand out. Once there are too many, the oldest go. */
export class Hits {
  readonly mesh = instances(new T.CircleGeometry(1, 12), new T.MeshBasicMaterial(), MOST_HITS);
  readonly #colours = new T.InstancedBufferAttribute(new Float32Array(3 * MOST_HITS), 3);
  #total = 0;

  constructor() {
    this.mesh.instanceColor = this.#colours;
  }

  startBurst(): void {
    for (let index = 0; index < this.mesh.count; index++) this.mesh.setColorAt(index, HIT_COLOURS.earlier);
    this.#colours.needsUpdate = true;
  }

  /** A far hit is drawn larger, to be seen from where it was fired. */
  add(impact: Impact): void {
    const index = this.#total++ % MOST_HITS;
    const { normal } = impact.plane;
    const liftM = 0.004 + 0.0002 * impact.distanceM;
    placed.scale.setScalar(Math.min(0.012 + 0.0022 * impact.distanceM, 0.07));
    place(this.mesh, index, impact.point.clone().addScaledVector(normal, liftM), normal);
    this.mesh.setColorAt(index, HIT_COLOURS.latest);
    this.mesh.count = Math.min(this.#total, MOST_HITS);
    this.#colours.needsUpdate = true;
  }

  clear(): void {
    this.mesh.count = this.#total = 0;
  }
}

export class Tracers {
  readonly mesh = instances(
    new T.CylinderGeometry(2 * TRACER.radiusM, TRACER.radiusM / 2, 1, 5).rotateX(Math.PI / 2).translate(0, 0, 0.5),
    new T.MeshBasicMaterial({ color: "#ffd68a" }),
    TRACER.most,
  );
  #flying: { ray: T.Ray; lengthM: number; firedS: number }[] = [];

  add(from: T.Vector3, to: T.Vector3, nowS: number): void {
    const ray = new T.Ray(from, to.clone().sub(from).normalize());
    this.#flying = [...this.#flying, { ray, lengthM: from.distanceTo(to), firedS: nowS }].slice(-TRACER.most);
  }

  show(nowS: number): void {
    const tailOf = (firedS: number): number => (nowS - firedS) * TRACER.speedMps - TRACER.lengthM / 2;
    this.#flying = this.#flying.filter(({ lengthM, firedS }) => tailOf(firedS) < lengthM);
    this.#flying.forEach(({ ray, lengthM, firedS }, index) => {
      const [tailM, headM] = [Math.max(tailOf(firedS), 0), Math.min(tailOf(firedS) + TRACER.lengthM, lengthM)];
      placed.scale.set(1, 1, headM - tailM);
      place(this.mesh, index, ray.at(tailM, new T.Vector3()), ray.direction);
    });
    this.mesh.count = this.#flying.length;
  }
}

/** A jet along the bore, in a star of smaller ones. */
export class Flash {
  readonly #flames = new T.Group();

  constructor() {
    const flame = (color: string, opacity: number, radiusM: number, lengthM: number): T.Mesh => {
      const outline = [new T.Vector2(0, 0), new T.Vector2(radiusM, 0.3 * lengthM), new T.Vector2(0, lengthM)];
      const material = new T.MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false });
      return new T.Mesh(new T.LatheGeometry(outline, 6).rotateX(Math.PI / 2), material);
    };
    const points = 5;
    const star = Array.from({ length: points }, (_, index) =>
      flame("#ffc25e", 0.85, 0.012, 0.1)
        .rotateZ((2 * Math.PI * index) / points)
        .rotateX(1),
    );
    this.#flames.add(flame("#ffab3d", 0.6, 0.034, 0.26), flame("#fff6d8", 1, 0.018, 0.15), ...star);
  }

  /** `muzzle` is in the coordinates of `scene`. `sinceShotS` is negative before the first shot. */
  show(scene: T.Scene, muzzle: T.Ray, sinceShotS: number, shotCount: number): void {
    const flames = this.#flames;
    flames.visible = sinceShotS >= 0 && sinceShotS < FLASH_S;
    flames.scale.setScalar(1 - (0.5 * sinceShotS) / FLASH_S);
    flames.position.copy(muzzle.origin);
    flames.quaternion.setFromUnitVectors(AHEAD, muzzle.direction);
    flames.rotateZ(shotCount);
    if (flames.parent !== scene) scene.add(flames);
  }
}
