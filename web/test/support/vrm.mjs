// The mannequin as a VRM, and three-vrm's way of loading one.
import { VRMLoaderPlugin, VRMRequiredHumanBoneName } from "@pixiv/three-vrm";
import { builtIn, clipsReadOnce, documentOf, parse } from "./models.mjs";

export const parseVrm = (document) => parse(document, clipsReadOnce(document), (parser) => new VRMLoaderPlugin(parser));

const SIDED = {
  UpperArm: "upper_arm",
  LowerArm: "forearm",
  Hand: "hand",
  UpperLeg: "thigh",
  LowerLeg: "shin",
  Foot: "foot",
};

/** The mannequin's bones have rest rotations, and those of its spine aren't all in the humanoid. */
export function mannequinVrm() {
  const document = documentOf(builtIn("mannequin"));
  const nameOf = (role) => {
    const [, side, part] = role.match(/^(left|right)?(.*)/);
    return side ? `${SIDED[part]}_${side[0]}` : ({ spine: "spine_01" }[part] ?? part);
  };
  const boneOf = (role) => [role, { node: document.nodes.findIndex(({ name }) => name === nameOf(role)) }];
  const humanBones = Object.fromEntries(Object.values(VRMRequiredHumanBoneName).map(boneOf));
  const meta = { name: "Mannequin", authors: ["Boresight"], licenseUrl: "https://vrm.dev/licenses/1.0/" };
  const VRMC_vrm = { specVersion: "1.0", meta, humanoid: { humanBones } };
  return { ...document, extensionsUsed: ["VRMC_vrm"], extensions: { VRMC_vrm } };
}
