// Builds FBX scenes for the tests.
import { Matrix4, Vector3 } from "three";
import { asBinary, asText, int, record } from "./fbx-file.mjs";
import { stickFigure } from "./models.mjs";

const TICKS_PER_SECOND = 46186158000;

function property([name, value]) {
  if (Array.isArray(value)) return record("P", [name, name.startsWith("Lcl") ? name : "Vector3D", "", "", ...value]);
  return record("P", [name, ...(typeof value === "number" ? ["double", "Number"] : ["int", "Integer"]), "", value]);
}

const properties = (values) => record("Properties70", [], Object.entries(values).map(property));
const doubles = (name, values) => record(name, [Float64Array.from(values)]);
const integers = (name, values) => record(name, [Int32Array.from(values)]);

const layer = (name, mapping, reference, array) =>
  record(
    name,
    [int(0)],
    [record("MappingInformationType", [mapping]), record("ReferenceInformationType", [reference]), array],
  );

export class FbxScene {
  version = 7400;
  settings = { UnitScaleFactor: 1, TimeMode: int(6) }; // 30 frames a second.
  /** Objects' numbers by their names. */
  ids = {};
  #objects = [];
  #links = [];

  /** Adds an object, joined to `owner` or to a property of it, and returns its number. */
  add(kind, name, subkind, children, owner, slot) {
    const id = BigInt(1000 + this.#objects.length);
    this.#objects.push(record(kind, [id, `${kind}::${name}`, subkind], children));
    if (owner !== undefined) this.link(id, owner, slot);
    return id;
  }

  link(id, owner, slot) {
    this.#links.push(record("C", slot ? ["OP", id, owner, slot] : ["OO", id, owner]));
  }

  node(name, parent, values = {}, subkind = "LimbNode") {
    const children = [record("Version", [int(232)]), properties(values)];
    return (this.ids[name] = this.add("Model", name, subkind, children, this.ids[parent] ?? 0n));
  }

  /** A node with one polygon, whose normal is +Z and whose UVs are its x and y. Returns its geometry's number. */
  polygon(name, parent, corners, values = {}) {
    const layers = ["LayerElementNormal", "LayerElementUV", "LayerElementMaterial"];
    const element = (type) => record("LayerElement", [], [record("Type", [type]), record("TypedIndex", [int(0)])]);
    const order = corners.map((_, i) => (i === corners.length - 1 ? ~i : i));
    const normals = corners.flatMap(() => [0, 0, 1]);
    const uvs = corners.flatMap(([x, y]) => [x, y]);
    const children = [
      doubles("Vertices", corners.flat()),
      integers("PolygonVertexIndex", order),
      layer(layers[0], "ByPolygonVertex", "Direct", doubles("Normals", normals)),
      layer(layers[1], "ByPolygonVertex", "Direct", doubles("UV", uvs)),
      layer(layers[2], "AllSame", "IndexToDirect", integers("Materials", [0])),
      record("Layer", [int(0)], layers.map(element)),
    ];
    return this.add("Geometry", name, "Mesh", children, this.node(name, parent, values, "Mesh"));
  }

  /** Each row is a bone's name, its place in the scene and its weight for each vertex. */
  skin(geometry, rows) {
    const skin = this.add("Deformer", "", "Skin", [record("Version", [int(101)])], geometry);
    for (const [bone, place, weights] of rows) {
      const bind = new Matrix4().setPosition(...place);
      const children = [
        integers("Indexes", weights.keys()),
        doubles("Weights", weights),
        doubles("Transform", bind.clone().invert().toArray()),
        doubles("TransformLink", bind.toArray()),
      ];
      this.link(this.ids[bone], this.add("Deformer", bone, "Cluster", children, skin));
    }
  }

  /** Morph targets by name, each of which moves the first vertex by its offset. */
  shapes(geometry, offsets) {
    const owner = this.add("Deformer", "", "BlendShape", [record("Version", [int(100)])], geometry);
    for (const [name, offset] of Object.entries(offsets)) {
      this.ids[name] = this.add("Deformer", name, "BlendShapeChannel", [doubles("FullWeights", [100])], owner);
      const children = [integers("Indexes", [0]), doubles("Vertices", offset), doubles("Normals", [0, 0, 0])];
      this.add("Geometry", name, "Shape", children, this.ids[name]);
    }
  }

  /** With `path`, it has a texture, and with `content` that is embedded. */
  material(node, colour, path, content) {
    const surface = [record("ShadingModel", ["phong"]), properties({ DiffuseColor: colour })];
    const material = this.add("Material", "Paint", "", surface, this.ids[node]);
    if (!path) return;
    const names = [record("FileName", [path]), record("RelativeFilename", [path])];
    const texture = this.add("Texture", "Paint", "", names, material, "DiffuseColor");
    if (content) this.add("Video", "Paint", "Clip", [...names, record("Content", [content])], texture);
  }

  /** Each row is an object's name, its property, and rows of a time in seconds and the values then. */
  take(name, rows) {
    const stack = this.add("AnimationStack", name, "", [properties({})]);
    const base = this.add("AnimationLayer", "Base", "", [properties({})], stack);
    for (const [target, slot, keys] of rows) {
      const curves = this.add("AnimationCurveNode", slot.replace("Lcl ", "")[0], "", [properties({})], base);
      this.link(curves, this.ids[target], slot);
      const times = record("KeyTime", [BigInt64Array.from(keys, ([time]) => BigInt(time * TICKS_PER_SECOND))]);
      (slot === "DeformPercent" ? [slot] : ["X", "Y", "Z"]).forEach((axis, i) => {
        const values = record("KeyValueFloat", [Float32Array.from(keys, (key) => key[i + 1])]);
        this.add("AnimationCurve", "", "", [times, values], curves, `d|${axis}`);
      });
    }
  }

  #records() {
    return [
      record("FBXHeaderExtension", [], [record("FBXVersion", [int(this.version)])]),
      record("GlobalSettings", [], [properties(this.settings)]),
      record("Objects", [], this.#objects),
      record("Connections", [], this.#links),
    ];
  }

  text() {
    return asText(this.#records());
  }

  binary() {
    return asBinary(this.#records(), this.version);
  }
}

/** Rows of keys for `take`, from one value to another over a second. */
export const overASecond = (from, to) => [
  [0, ...from],
  [1, ...to],
];

export const BODY = [
  [0, 100, 0],
  [10, 100, 0],
  [10, 150, 0],
  [0, 150, 0],
];

/**
 * The stick figure in centimetres, whose spine turns 40° about Y in the clip "Aim". Of its body's corners, the first
 * has no weight, the second follows the hips, the third the spine, and the last five bones of which the hips weigh least.
 */
export function fbxStickFigure() {
  const scene = new FbxScene();
  const { nodes } = stickFigure();
  const places = {};
  nodes.forEach(({ name, translation }, index) => {
    const parent = nodes.find(({ children }) => children?.includes(index))?.name;
    const local = new Vector3(...translation).multiplyScalar(100);
    scene.node(name, parent, { "Lcl Translation": local.toArray() });
    places[name] = local.add(places[parent] ?? new Vector3());
  });
  const weights = { Hips: [0, 0.5, 0, 0.1], Spine: [0, 0, 2, 0.3] };
  for (const bone of ["Neck", "Head", "RightUpperArm"]) weights[bone] = [0, 0, 0, 0.2];
  const rows = Object.entries(weights).map(([bone, list]) => [bone, places[bone].toArray(), list]);
  scene.skin(scene.polygon("Body", null, BODY), rows);
  scene.take("Aim", [["Spine", "Lcl Rotation", overASecond([0, 0, 0], [0, 40, 0])]]);
  return scene;
}
