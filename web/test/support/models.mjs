// Loads models with three.js's own loader, which in Node can't decode images or fetch a file.
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { BINARY } from "../../../tests/cli/support/command.mjs";

/** The path of the mannequin, or of one of its guns. */
export const builtIn = (name) => resolve(dirname(BINARY), "mannequin", `${name}.glb`);

const noImages = () => ({ name: "no_images", loadTexture: async () => new Texture() });

/** Node's fetch takes a tenth of a second for each megabyte of a data URI. */
function inlineBuffers(parser) {
  const loadBuffer = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const { uri } = parser.json.buffers[index];
    if (!uri?.startsWith("data:")) return loadBuffer(index);
    return new Uint8Array(Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64")).buffer;
  };
  return { name: "inline_buffers" };
}

const clipsByKey = new Map();

/**
 * A plugin that reads the clips of a model once for each `key`, and gives each load copies of its own. The loader makes
 * several promises for each track, and the test runner follows every promise.
 */
export function clipsReadOnce(key) {
  if (!clipsByKey.has(key)) clipsByKey.set(key, []);
  const clips = clipsByKey.get(key);
  return (parser) => ({
    name: "clips_read_once",
    loadAnimation(index) {
      const { nodes, animations } = parser.json;
      // The track of a node that has no name goes by the UUID of one load's object.
      if (!animations[index].channels.every(({ target }) => nodes[target.node]?.name)) return null;
      return (clips[index] ??= parser.loadAnimation(index)).then((clip) => clip.clone());
    },
  });
}

export function parse(content, ...plugins) {
  const loader = new GLTFLoader();
  for (const plugin of [noImages, inlineBuffers, ...plugins]) loader.register(plugin);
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
  if (!path.endsWith(".gltf")) return parse(bytes, clipsReadOnce(path));
  const document = JSON.parse(bytes.toString());
  for (const buffer of document.buffers) {
    buffer.uri = `data:application/octet-stream;base64,${readFileSync(resolve(dirname(path), buffer.uri), "base64")}`;
  }
  return parse(document, clipsReadOnce(path));
}
