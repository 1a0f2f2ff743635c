// What a VRM says of its bones: their roles, and the way that it faces.
import type { Object3D } from "three";
import type { SetupInput } from "../setup.js";
import type { Hierarchy, ModelSource } from "./source.js";

type FileBones = Record<string, { node?: number }> | { bone?: string; node?: number }[];
type Extensions = Record<string, { humanoid?: { humanBones?: FileBones } } | undefined>;
type HumanBones = Record<string, { node: Object3D } | undefined>;

/** The part of three-vrm's VRM that is used. */
export interface LoadedVrm {
  meta?: { metaVersion?: string };
  humanoid: { rawHumanBones: HumanBones; normalizedHumanBones: HumanBones };
}

const VRM_0_SPACE: SetupInput["space"] = { forward: "negative_z", right: "positive_x" };

/** three-vrm adds it to the scene: a copy of the humanoid bones, with no rest rotations, for clips to animate. */
export function isNormalizedRig({ name }: Object3D): boolean {
  return name === "VRMHumanoidRig";
}

/** The source may be the VRM, or the loader's result that holds it. */
export function loadedVrmOf(source: ModelSource): LoadedVrm | undefined {
  const { userData, humanoid } = source as Partial<LoadedVrm> & { userData?: { vrm?: LoadedVrm; vrmCore?: LoadedVrm } };
  return humanoid ? (source as unknown as LoadedVrm) : (userData?.vrm ?? userData?.vrmCore);
}

/** VRM 0 lists its bones, names two of the thumb's differently, and faces -Z. */
function readFile(extensions: Extensions): Pick<SetupInput, "humanoid" | "space"> {
  const bones = (extensions.VRMC_vrm ?? extensions.VRM)?.humanoid?.humanBones ?? {};
  const isOld = Array.isArray(bones);
  const renamed = (role = ""): string =>
    role.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
  const roles = isOld ? bones.map((each) => [renamed(each.bone), each] as const) : Object.entries(bones);
  return {
    humanoid: Object.fromEntries(roles.flatMap(([role, { node = -1 }]) => (node < 0 ? [] : [[role, node]]))),
    space: isOld ? VRM_0_SPACE : {},
  };
}

export function readVrm(
  { file, joints }: Hierarchy,
  vrm: LoadedVrm | undefined,
): Pick<SetupInput, "humanoid" | "space"> {
  if (file) return readFile((file.document.extensions ?? {}) as Extensions);
  const roles = Object.entries(vrm?.humanoid.rawHumanBones ?? {});
  return {
    humanoid: Object.fromEntries(
      roles.flatMap(([role, bone]) => (bone && joints.includes(bone.node) ? [[role, joints.indexOf(bone.node)]] : [])),
    ),
    space: vrm?.meta?.metaVersion === "0" ? VRM_0_SPACE : {},
  };
}
