// The command line's stick figure, in the other formats that the Rig view reads.
import { Buffer } from "node:buffer";
import { MeshoptEncoder } from "meshoptimizer";
import { Matrix4, Vector3 } from "three";
import { int } from "../../tests/cli/support/fbx-file.mjs";
import { FbxScene } from "../../tests/cli/support/fbx-scene.mjs";
import { ballFigure, stickFigure } from "../../tests/cli/support/models.mjs";

const CENTIMETRES = 100;

/** Inside a ball of radius 1, whose vertices exist only in compressed form. */
export async function meshoptFigure() {
  const figure = ballFigure(4);
  const plain = Buffer.from(figure.buffers[0].uri.split(",")[1], "base64");
  const { count } = figure.accessors[0];
  await MeshoptEncoder.ready;
  const packed = Buffer.from(MeshoptEncoder.encodeGltfBuffer(plain, count, 12, "ATTRIBUTES"));
  const compression = { buffer: 0, byteLength: packed.length, byteStride: 12, count, mode: "ATTRIBUTES" };
  return {
    ...figure,
    extensionsUsed: ["EXT_meshopt_compression"],
    extensionsRequired: ["EXT_meshopt_compression"],
    bufferViews: [{ buffer: 1, byteLength: plain.length, extensions: { EXT_meshopt_compression: compression } }],
    buffers: [
      { byteLength: packed.length, uri: `data:application/octet-stream;base64,${packed.toString("base64")}` },
      { byteLength: plain.length, extensions: { EXT_meshopt_compression: { fallback: true } } },
    ],
  };
}

/** FBX's text nests by tabs. */
const block = (head, lines = []) => [`${head} {`, ...lines.flat().map((line) => `\t${line}`), "}"];
const numbers = (name, values) => block(`${name}: *${values.length}`, [`a: ${values.join(",")}`]);

/** A triangle on each bone. Objects are numbered from `id`. */
function fbxSkin(id, bones) {
  const corners = bones.flatMap(({ at: { x, y, z } }) => [x, y, z, x + 2, y, z, x, y + 2, z]);
  const cluster = ({ at }, index) =>
    block(`Deformer: ${id + 3 + index}, "SubDeformer::", "Cluster"`, [
      numbers("Indexes", [3 * index, 3 * index + 1, 3 * index + 2]),
      numbers("Weights", [1, 1, 1]),
      numbers("TransformLink", new Matrix4().setPosition(at).toArray()),
    ]);
  const polygons = bones.flatMap((_, index) => [3 * index, 3 * index + 1, ~(3 * index + 2)]);
  return {
    objects: [
      block(`Model: ${id}, "Model::Skin${id}", "Mesh"`),
      block(`Geometry: ${id + 1}, "Geometry::", "Mesh"`, [
        numbers("Vertices", corners),
        numbers("PolygonVertexIndex", polygons),
      ]),
      block(`Deformer: ${id + 2}, "Deformer::", "Skin"`),
      ...bones.map(cluster),
    ],
    links: [
      [id, 0],
      [id + 1, id],
      [id + 2, id + 1],
      ...bones.flatMap((bone, index) => [
        [id + 3 + index, id + 2],
        [bone.id, id + 3 + index],
      ]),
    ],
  };
}

/** In centimetres, with two skins on one skeleton, as Mixamo's characters have. */
export function fbxFigure() {
  const { nodes } = stickFigure();
  const bones = [];
  for (const [index, { name, translation }] of nodes.entries()) {
    const parent = bones[nodes.findIndex(({ children }) => children?.includes(index))];
    const local = new Vector3(...translation).multiplyScalar(CENTIMETRES);
    bones.push({ id: 100 + index, name, parent, local, at: local.clone().add(parent?.at ?? new Vector3()) });
  }
  const limbs = bones.map(({ id, name, local }) =>
    block(`Model: ${id}, "Model::${name}", "LimbNode"`, [
      block("Properties70: ", [`P: "Lcl Translation", "Lcl Translation", "", "A",${local.toArray().join(",")}`]),
    ]),
  );
  const skins = [200, 300].map((id) =>
    fbxSkin(
      id,
      bones.filter(({ name }) => name !== "Muzzle"),
    ),
  );
  const links = [...bones.map(({ id, parent }) => [id, parent?.id ?? 0]), ...skins.flatMap(({ links }) => links)];
  return [
    "; FBX 7.4.0 project file",
    ...block("FBXHeaderExtension: ", ["FBXVersion: 7400"]),
    ...block("Objects: ", [...limbs, ...skins.flatMap(({ objects }) => objects)]),
    ...block(
      "Connections: ",
      links.map(([child, parent]) => `C: "OO",${child},${parent}`),
    ),
  ].join("\n");
}

/** Ways that exporters lay a scene out. `place` takes a point in metres with Y up into the file. */
export const FBX_SPACES = {
  centimetres: { settings: { UnitScaleFactor: 1 }, place: ([x, y, z]) => [100 * x, 100 * y, 100 * z] },
  zUpInches: {
    settings: { UnitScaleFactor: 2.54, UpAxis: int(2), FrontAxis: int(1), FrontAxisSign: int(-1) },
    place: ([x, y, z]) => [x, -z, y].map((metres) => metres / 0.0254),
  },
  leftHandedMetres: { settings: { UnitScaleFactor: 100, CoordAxisSign: int(-1) }, place: ([x, y, z]) => [-x, y, z] },
};

/** The stick figure under one empty node, with two namesakes on its head, which are linked in the other order. */
export function fbxFigureIn({ settings, place }) {
  const scene = Object.assign(new FbxScene(), { settings });
  const { nodes } = stickFigure();
  scene.node("Armature", null, {}, "Null");
  nodes.forEach(({ name, translation }, index) => {
    const parent = nodes.find(({ children }) => children?.includes(index))?.name ?? "Armature";
    scene.node(name, parent, { "Lcl Translation": place(translation) });
  });
  const tags = [scene.add("Model", "Tag", "Null", []), scene.add("Model", "Tag", "LimbNode", [])];
  for (const tag of tags.reverse()) scene.link(tag, scene.ids.Head);
  return scene;
}

/** A pistol of two flat sides, 22 cm long, with its sights marked unless `marks` is empty. */
export function fbxGunIn({ settings, place }, marks = { sight_front: 0.2, sight_rear: 0.02 }) {
  const scene = Object.assign(new FbxScene(), { settings });
  const outline = [
    [-0.12, 0],
    [-0.12, 0.05],
    [0, 0.08],
    [0, 0.22],
    [0.04, 0.22],
    [0.04, 0],
  ];
  for (const x of [-0.01, 0.01])
    scene.polygon(
      `Side${Math.sign(x)}`,
      null,
      outline.map((corner) => place([x, ...corner])),
    );
  for (const [name, z] of Object.entries(marks)) {
    scene.node(name, null, { "Lcl Translation": place([0, 0.05, z]) }, "Null");
  }
  return scene;
}
