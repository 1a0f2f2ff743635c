// Lays an OBJ file out as the command line does: in its own units, under one root.
import type { LoadedModel } from "boresight/three";
import { Group, LinearSRGBColorSpace, Mesh, MeshPhongMaterial, type LoadingManager, type Object3D } from "three";
import { MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { joinVertices } from "./fbx";

/** OBJLoader draws a whole object as lines if it has one loose edge. */
const LINES_AND_POINTS = /^[ \t]*[lp][ \t].*$/gm;
const LIBRARIES = /^[ \t]*mtllib[ \t]+"?(.+?)"?[ \t]*$/gm;

/** For a material that no library has. */
const GREY = 0.6;

/** The command line takes a colour as linear, as Blender writes it, where MTLLoader takes it as sRGB. */
function paint(object: Object3D, libraries: MTLLoader.MaterialCreator): void {
  for (const material of object instanceof Mesh ? [(object as Mesh).material].flat() : []) {
    if (!(material instanceof MeshPhongMaterial)) continue;
    const [red = GREY, green = red, blue = red] = libraries.materialsInfo[material.name]?.kd ?? [];
    if (material.map) material.color.setScalar(1);
    else material.color.setRGB(red, green, blue, LinearSRGBColorSpace);
    Object.assign(material, { opacity: 1, transparent: false });
  }
}

export function readObj(
  bytes: ArrayBuffer,
  readLibrary: (name: string) => string,
  manager: LoadingManager,
): LoadedModel {
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n").replace(LINES_AND_POINTS, "");
  const texts = [...text.matchAll(LIBRARIES)].map(([, name = ""]) => readLibrary(name));
  const libraries = new MTLLoader(manager).parse(texts.join("\n"), "");
  const root = new OBJLoader(manager).setMaterials(libraries).parse(text);
  if (!root.getObjectByProperty("isMesh", true)) throw new Error("It has no faces. Export it again as polygons.");
  root.name = "RootNode";
  root.traverse(joinVertices);
  root.traverse((object) => paint(object, libraries));
  return { scene: new Group().add(root) };
}
