// The command line's stick figure, in the other formats that the Rig view reads.
import { Buffer } from "node:buffer";
import { MeshoptEncoder } from "meshoptimizer";
import { Matrix4, Vector3 } from "three";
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
