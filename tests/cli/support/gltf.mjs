// Reads a GLB and poses it in doubles with three.js's matrices, sharing nothing with the code under test.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import validator from "gltf-validator";
import { Matrix4, Quaternion, Vector3 } from "three";

const FLOAT = 5126;
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };
const FIELDS = ["translation", "rotation", "scale"];

function restTransform(node) {
  const translation = new Vector3(...(node.translation ?? [0, 0, 0]));
  const rotation = new Quaternion(...(node.rotation ?? [0, 0, 0, 1]));
  const scale = new Vector3(...(node.scale ?? [1, 1, 1]));
  if (node.matrix) new Matrix4().fromArray(node.matrix).decompose(translation, rotation, scale);
  return { translation, rotation: rotation.normalize(), scale };
}

function sampleTrack({ path, times, values, interpolation }, time) {
  const make = (value) => (path === "rotation" ? new Quaternion(...value).normalize() : new Vector3(...value));
  const key = Math.max(0, times.findLastIndex((at) => at <= time));
  if (key === times.length - 1 || time <= times[key] || interpolation === "STEP") return make(values[key]);
  const fraction = (time - times[key]) / (times[key + 1] - times[key]);
  const [from, to] = [make(values[key]), make(values[key + 1])];
  return path === "rotation" ? from.slerp(to, fraction) : from.lerp(to, fraction);
}

export class Glb {
  constructor(bytes) {
    const jsonEnd = 20 + bytes.readUInt32LE(12);
    this.json = JSON.parse(bytes.toString("utf8", 20, jsonEnd));
    this.binary = bytes.subarray(jsonEnd + 8);
    this.parents = new Map(this.json.nodes.flatMap((node, i) => (node.children ?? []).map((child) => [child, i])));
  }

  floats(index) {
    const { bufferView, byteOffset = 0, componentType, count, type } = this.json.accessors[index];
    assert.equal(componentType, FLOAT);
    const start = (this.json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset;
    const width = WIDTHS[type];
    const read = (index) => this.binary.readFloatLE(start + 4 * index);
    return Array.from({ length: count }, (_, i) => Array.from({ length: width }, (_, k) => read(i * width + k)));
  }

  /** The animation with this name; with null, the rest pose. */
  clip(name) {
    const { channels = [], samplers } = name === null ? {} : this.json.animations.find((one) => one.name === name);
    const tracks = channels
      .filter(({ target }) => FIELDS.includes(target.path))
      .map(({ sampler, target }) => {
        const { input, output, interpolation } = samplers[sampler];
        assert.notEqual(interpolation, "CUBICSPLINE");
        return { ...target, interpolation, times: this.floats(input).flat(), values: this.floats(output) };
      });
    const pose = (time) => {
      const transforms = this.json.nodes.map(restTransform);
      for (const track of tracks) transforms[track.node][track.path] = sampleTrack(track, time);
      return transforms;
    };
    return { tracks, pose, duration: Math.max(0, ...tracks.map(({ times }) => times.at(-1))) };
  }

  /** From a node's coordinates to the scene's; a null node is the scene. */
  toScene(pose, node) {
    const matrix = new Matrix4();
    for (let at = node ?? undefined; at !== undefined; at = this.parents.get(at)) {
      matrix.premultiply(new Matrix4().compose(pose[at].translation, pose[at].rotation, pose[at].scale));
    }
    return matrix;
  }

  point(pose, node, position = [0, 0, 0]) {
    return new Vector3(...position).applyMatrix4(this.toScene(pose, node));
  }

  #addFloats(values, type, more) {
    const bytes = Buffer.from(new Float32Array(values).buffer);
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: bytes.length };
    this.binary = Buffer.concat([this.binary, bytes]);
    this.json.buffers[0].byteLength = this.binary.length;
    const bufferView = this.json.bufferViews.push(view) - 1;
    return this.json.accessors.push({ bufferView, componentType: FLOAT, count: 1, type, ...more }) - 1;
  }

  /** Adds an animation that holds one moment of a clip. */
  addStill(name, clip, time) {
    const pose = clip.pose(time);
    const input = this.#addFloats([0], "SCALAR", { min: [0], max: [0] });
    const samplers = clip.tracks.map(({ node, path }) => ({
      input,
      output: this.#addFloats(pose[node][path].toArray(), path === "rotation" ? "VEC4" : "VEC3"),
    }));
    const channels = clip.tracks.map(({ node, path }, sampler) => ({ sampler, target: { node, path } }));
    this.json.animations.push({ name, samplers, channels });
  }

  bytes() {
    const text = Buffer.from(JSON.stringify(this.json));
    const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const chunks = [words(json.length), Buffer.from("JSON"), json, words(this.binary.length), Buffer.from("BIN\0")];
    const length = 28 + json.length + this.binary.length;
    return Buffer.concat([Buffer.from("glTF"), words(2, length), ...chunks, this.binary]);
  }
}

/** Each error that Khronos's validator finds in a file, as its code and place. */
export async function validatorErrors(path) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => readFileSync(resolve(dirname(path), decodeURIComponent(uri))),
  });
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} ${pointer}`);
}
