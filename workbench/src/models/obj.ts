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

/** As on the command line, `d` outranks `Tr`, and a wholly clear material is believed only of glass. */
function opacityOf(name: string, { d, tr }: { d?: unknown; tr?: unknown } = {}): number {
  const stated = d === undefined ? 1 - parseFloat(String(tr)) : parseFloat(d as string);
  if (stated >= 0.05 && stated < 0.99) return stated;
  const isGlass = /(^|[^a-z])(glass|lens)($|[^a-z])/i.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
  return isGlass && stated < 0.05 ? 0.1 : 1;
}

/** The command line takes a colour as linear, as Blender writes it, where MTLLoader takes it as sRGB. */
function paint(object: Object3D, libraries: MTLLoader.MaterialCreator): void {
  for (const material of object instanceof Mesh ? [(object as Mesh).material].flat() : []) {
    if (!(material instanceof MeshPhongMaterial)) continue;
    const [red = GREY, green = red, blue = red] = libraries.materialsInfo[material.name]?.kd ?? [];
    if (material.map) material.color.setScalar(1);
    else material.color.setRGB(red, green, blue, LinearSRGBColorSpace);
    const opacity = opacityOf(material.name, libraries.materialsInfo[material.name]);
    Object.assign(material, { opacity, transparent: opacity < 1 });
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
