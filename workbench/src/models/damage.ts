// Names what is wrong with a model's file, in the command line's words, where three.js's loaders would only fail.
import { impostorIn, startOf } from "../shell/file-kinds";

export type Format = "gltf" | "fbx" | "obj";

const GLB = { headerSize: 20, version: 2 };
const FBX = { magic: "Kaydara FBX Binary", versionAt: 23, headerSize: 27, firstWideVersion: 7500 };
const EXPORT = "Export it as glTF 2.0 (.glb), from Blender for example.";

export function cutShort(where: string, subject = "It"): Error {
  return new Error(`${subject} is cut short, ${where}. Download or export it again.`);
}

export function isBinaryFbx(bytes: ArrayBuffer): boolean {
  return startOf(bytes).startsWith(FBX.magic);
}

function checkGlb(file: DataView): void {
  if (file.byteLength < GLB.headerSize) throw cutShort("within its header");
  const [version, end] = [file.getUint32(4, true), file.getUint32(8, true)];
  if (version !== GLB.version) throw new Error(`Its GLB version is ${version}. ${EXPORT}`);
  if (end > file.byteLength) throw cutShort(`at ${file.byteLength} of ${end} bytes`);
}

/** Each record begins with the offset of its end, and one of zeros ends the list. */
function checkBinaryFbx(file: DataView): void {
  if (file.byteLength < FBX.headerSize) throw cutShort("within its header");
  const isWide = file.getUint32(FBX.versionAt, true) >= FBX.firstWideVersion;
  for (let at = FBX.headerSize; ; ) {
    if (at + (isWide ? 8 : 4) > file.byteLength) throw cutShort(`at ${file.byteLength} bytes`);
    const end = isWide ? Number(file.getBigUint64(at, true)) : file.getUint32(at, true);
    if (end > file.byteLength) throw cutShort(`at ${file.byteLength} of at least ${end} bytes`);
    if (end <= at) return;
    at = end;
  }
}

function checkTextFbx(text: string): void {
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\n]*"|;.*|[{}]/g)) depth += Number(token === "{") - Number(token === "}");
  if (depth !== 0) throw new Error("Its text is cut short, or its braces don't match. Download or export it again.");
}

/** By its content where that tells, as in the command line. Throws where it is no whole model. */
export function formatOf(name: string, bytes: ArrayBuffer): Format {
  const [impostor, start] = [impostorIn(bytes), startOf(bytes)];
  if (impostor) throw new Error(`It is ${impostor.what}. ${impostor.remedy}`);
  if (start.startsWith("glTF")) {
    checkGlb(new DataView(bytes));
    return "gltf";
  }
  if (isBinaryFbx(bytes)) {
    checkBinaryFbx(new DataView(bytes));
    return "fbx";
  }
  if (/^(\xef\xbb\xbf)?\s*\{/.test(start)) return "gltf";
  if (/\.obj$/i.test(name)) return "obj";
  const text = /\.fbx$/i.test(name) || start.startsWith("; FBX") ? new TextDecoder().decode(bytes) : "";
  if (!text.includes("FBX")) throw new Error(`It isn't a glTF, GLB, VRM, FBX or OBJ model. ${EXPORT}`);
  checkTextFbx(text);
  return "fbx";
}
