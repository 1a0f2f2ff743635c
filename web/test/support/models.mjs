// Loads models with three.js's own loader, which in Node can't decode images or fetch a file.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { BINARY } from "../../../tests/cli/support/command.mjs";

globalThis.ProgressEvent ??= class {};

/** The path of the mannequin, or of one of its guns. */
export const builtIn = (name) => resolve(dirname(BINARY), "mannequin", `${name}.glb`);

export function parse(content, plugin) {
  const loader = new GLTFLoader().register(() => ({ name: "no_images", loadTexture: async () => new Texture() }));
  if (plugin) loader.register(plugin);
  return loader.parseAsync(Buffer.isBuffer(content) ? new Uint8Array(content).buffer : JSON.stringify(content), "");
}

/** A GLB file as a document that a test may edit. */
export function documentOf(path) {
  const bytes = readFileSync(path);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const document = JSON.parse(bytes.subarray(20, jsonEnd).toString());
  document.buffers[0].uri = `data:application/octet-stream;base64,${bytes.subarray(jsonEnd + 8).toString("base64")}`;
  return document;
}

export function load(path) {
  const bytes = readFileSync(path);
  if (!path.endsWith(".gltf")) return parse(bytes);
  const document = JSON.parse(bytes.toString());
  for (const buffer of document.buffers) {
    buffer.uri = `data:application/octet-stream;base64,${readFileSync(resolve(dirname(path), buffer.uri), "base64")}`;
  }
  return parse(document);
}
