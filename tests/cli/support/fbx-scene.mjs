// Builds FBX scenes for the tests.
import { Matrix4, Vector3 } from "three";
import { asBinary, asText, int, record } from "./fbx-file.mjs";
import { stickFigure } from "./models.mjs";

/** A key's flags. */
export const KEY = {
  constant: 0x2,
  constantNext: 0x102,
  linear: 0x4,
  auto: 0x2108,
  autoClamped: 0x6108,
  tcb: 0x208,
  cubic: 0x408,
  weighted: 0x3000408,
};

/** A bigint is a time, and `{ flags, vector }` a vector with flags. */
function property([name, value]) {
  if (typeof value === "bigint") return record("P", [name, "KTime", "Time", "", value]);
  if (value.flags) return record("P", [name, name, "", value.flags, ...value.vector]);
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
  ticksPerSecond = 46186158000;
  /** More records for the header, and the template of a node's properties. */
  header = [];
  nodeDefaults = {};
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

  /**
   * Morph channels by name, each of which moves the first vertex by its offset. One with in-between shapes has an
   * offset for each percentage. Only a plain one has normals.
   */
  shapes(geometry, offsets, restPercent = 0) {
    const owner = this.add("Deformer", "", "BlendShape", [record("Version", [int(100)])], geometry);
    for (const [name, given] of Object.entries(offsets)) {
      const [stops, normals] = Array.isArray(given) ? [{ 100: given }, [doubles("Normals", [0, 0, 0])]] : [given, []];
      const fields = [record("DeformPercent", [restPercent]), doubles("FullWeights", Object.keys(stops))];
      this.ids[name] = this.add("Deformer", name, "BlendShapeChannel", fields, owner);
      for (const offset of Object.values(stops)) {
        const children = [integers("Indexes", [0]), doubles("Vertices", offset), ...normals];
        this.add("Geometry", name, "Shape", children, this.ids[name]);
      }
    }
  }

  /** With `path`, it has a texture, and with `content` that is embedded. */
  material(node, colour, path, content, values = {}) {
    const surface = [record("ShadingModel", ["phong"]), properties({ DiffuseColor: colour, ...values })];
    const material = this.add("Material", "Paint", "", surface, this.ids[node]);
    if (!path) return;
    const names = [record("FileName", [path]), record("RelativeFilename", [path])];
    const texture = this.add("Texture", "Paint", "", names, material, "DiffuseColor");
    if (content) this.add("Video", "Paint", "Clip", [...names, record("Content", [content])], texture);
  }

  /** Each row is an object's name, its property, and rows of a time in seconds and the values then. */
  take(name, rows, range) {
    const stack = this.stack(name, range);
    this.layer(stack, rows);
    return stack;
  }

  /** A take with no layer yet. `range` is in seconds. */
  stack(name, range) {
    const values = range ? { LocalStart: this.#ticks(range[0]), LocalStop: this.#ticks(range[1]) } : {};
    return this.add("AnimationStack", name, "", [properties(values)]);
  }

  /** Its rows are as for `take`, or have the axes that `#curves` takes in place of keys. It is named "Layer" in `ids`. */
  layer(stack, rows, values = {}) {
    this.ids.Layer = this.add("AnimationLayer", "Layer", "", [properties(values)], stack);
    for (const [target, slot, keys] of rows) {
      const names = keys[0]?.length === 2 ? [slot] : ["X", "Y", "Z"];
      const column = (name, i) => [name, { keys: keys.map((key) => [key[0], key[i + 1]]) }];
      this.#curves(target, slot, Array.isArray(keys) ? Object.fromEntries(names.map(column)) : keys);
    }
  }

  /** Each axis is a number, which has no curve, or what `#curve` takes. */
  #curves(target, slot, axes) {
    const entries = Object.entries(axes).map(([axis, given]) => [`d|${axis}`, given]);
    const still = Object.fromEntries(entries.filter(([, given]) => typeof given === "number"));
    const owner = this.add("AnimationCurveNode", slot.replace("Lcl ", "")[0], "", [properties(still)], this.ids.Layer);
    this.link(owner, this.ids[target], slot);
    for (const [axis, given] of entries) {
      if (given.keys) this.add("AnimationCurve", "", "", this.#curve(given), owner, axis);
    }
  }

  /**
   * A key is a time and a value, and perhaps its flags and its data: the slope out of it, the slope into the next and
   * the two weights, or tension, continuity and bias. `before` and `after` are a letter and a number of repeats.
   */
  #curve({ keys, before, after }) {
    const children = [
      record("KeyTime", [BigInt64Array.from(keys, ([time]) => this.#ticks(time))]),
      record("KeyValueFloat", [Float32Array.from(keys, ([, value]) => value)]),
    ];
    if (keys.some((key) => key.length > 2)) {
      const data = Float32Array.from(keys.flatMap(([, , , a = 0, b = 0, c = 0]) => [a, b, c, 0]));
      keys.forEach(([, , flags, , , out, next], i) => {
        if (flags === KEY.weighted) new Uint32Array(data.buffer)[4 * i + 2] = out * 1e4 + next * 1e4 * 0x10000;
      });
      children.push(
        record("KeyAttrFlags", [Int32Array.from(keys, ([, , flags = KEY.linear]) => flags)]),
        record("KeyAttrDataFloat", [data]),
        record("KeyAttrRefCount", [Int32Array.from(keys, () => 1)]),
      );
    }
    for (const [name, [type, count = -1] = []] of [
      ["Pre", before],
      ["Post", after],
    ]) {
      const fields = [record("Type", [{ letter: type }]), record("Repetition", [int(count)])];
      if (type) children.push(record(`${name}-Extrapolation`, [], fields));
    }
    return children;
  }

  /** `links` gives a node's name for each of its properties that takes one. */
  constraint(name, kind, links, values = {}) {
    this.ids[name] = this.add("Constraint", name, kind, [properties(values)]);
    for (const [slot, node] of Object.entries(links)) this.link(this.ids[node], this.ids[name], slot);
  }

  #ticks(seconds) {
    return BigInt(Math.round(seconds * this.ticksPerSecond));
  }

  #records() {
    const template = record("PropertyTemplate", ["FbxNode"], [properties(this.nodeDefaults)]);
    return [
      record("FBXHeaderExtension", [], [record("FBXVersion", [int(this.version)]), ...this.header]),
      record("GlobalSettings", [], [properties(this.settings)]),
      record("Definitions", [], [record("ObjectType", ["Model"], [template])]),
      record("Objects", [], this.#objects),
      record("Connections", [], this.#links),
    ];
  }

  text() {
    return asText(this.#records(), this.version);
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
