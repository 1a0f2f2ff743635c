// Input past each documented limit is refused, by name, with no more than 1 GiB of memory.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { platform } from "node:process";
import { test } from "node:test";
import { BINARY, Folder } from "./support/command.mjs";
import { stickFigure } from "./support/models.mjs";

const MIB = 2 ** 20;
const GIB = 2 ** 30;

// The address sanitizer reserves terabytes, and only Linux enforces the cap.
const CAN_CAP = platform === "linux" && !readFileSync(BINARY).includes("__asan_init");

/** A file of zeros, which takes no room on the disk. */
const hollow = (name, size) => (folder) => {
  folder.write(name, "");
  truncateSync(folder.path(name), size);
};
const file = (name, content) => (folder) => folder.write(name, content());
const nodes = (count) => file("m.gltf", () => `{"asset":{"version":"2.0"},"nodes":[${"{},".repeat(count - 1)}{}]}`);
const points = (count) => file("p.json", () => `{"points_deg":[${"[0,0],".repeat(count)}]}`);
const rows = (count) => file("p.csv", () => "0,0\n".repeat(count));
const nested = (depth) => file("w.json", () => `{"a":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`);
const mode = (keys) => file("w.json", () => ({ fire_modes: [keys] }));
const longTake = file("t.json", () => ({ duration_s: 1e6, keys: [{ target: [0, 1, 5] }] }));

function withHugeBuffer(folder) {
  hollow("data.bin", GIB)(folder);
  folder.write("m.gltf", { ...stickFigure(), buffers: [{ uri: "data.bin", byteLength: 4 }] });
}

function withHugeBuffers(folder) {
  hollow("first.bin", GIB - MIB)(folder);
  hollow("second.bin", MIB)(folder);
  const buffers = [
    { uri: "first.bin", byteLength: GIB - MIB },
    { uri: "second.bin", byteLength: MIB },
  ];
  folder.write("m.gltf", { ...stickFigure(), buffers });
}

const PAST = {
  "a model of 1 GiB and a byte": [hollow("m.glb", GIB + 1), "setup m.glb", /1 GiB/],
  "a buffer's file that takes a model past 1 GiB": [withHugeBuffer, "setup m.gltf", /1 GiB/],
  "buffers that do so together": [withHugeBuffers, "setup m.gltf", /1 GiB/],
  "a gun of 1 GiB and a byte": [hollow("m.glb", GIB + 1), "setup mannequin --attach m.glb", /1 GiB/],
  "65,536 nodes": [nodes(65536), "setup m.gltf", /65,535/],
  "a million nodes": [nodes(1e6), "setup m.gltf", /65,535/],
  "a weapon of 16 MiB and a byte": [hollow("w.json", 16 * MIB + 1), "weapon w.json", /16 MiB/],
  "a rig of 2 GiB": [hollow("r.json", 2 * GIB), "setup mannequin --rig r.json", /16 MiB/],
  "a take of 2 GiB": [hollow("t.json", 2 * GIB), "fire rifle --take t.json", /16 MiB/],
  "a CSV of 2 GiB": [hollow("p.csv", 2 * GIB), "pattern p.csv", /16 MiB/],
  "65 levels": [nested(65), "weapon w.json", /64 levels/],
  "eight million levels": [nested(8e6), "weapon w.json", /64 levels/],
  "1,025 points": [points(1025), "pattern p.json", /1,?024/],
  "two million points": [points(2e6), "pattern p.json", /1,?024/],
  "1,025 rows": [rows(1025), "pattern p.csv", /1,?024/],
  "four million rows": [rows(4e6), "pattern p.csv", /1,?024/],
  "65 pellets": [mode({ pellets: 65 }), "fire w.json --seconds 1", /pellets.*\b64\b/],
  "6,001 rounds a minute": [mode({ rounds_per_minute: 6001 }), "weapon w.json", /rounds_per_minute.*6,?000/],
  "a long take to aim": [longTake, "aim mannequin --take t.json -o out.glb", /1,000,000 frames/],
  "a long take to fire": [longTake, "fire rifle --take t.json", /1,000,000 frames/],
};

for (const [name, [furnish, line, limit]] of Object.entries(PAST)) {
  test(`${name}: refused`, (t) => {
    const folder = new Folder(t);
    furnish(folder);
    folder.limit = CAN_CAP ? `-v ${GIB / 1024}` : "";
    const { status, stdout, stderr } = folder.run(line);
    assert.match(stderr, limit);
    assert.deepEqual([status, stdout], [1, ""]);
  });
}

test("more nodes than the memory can hold are refused", { skip: !CAN_CAP }, (t) => {
  const folder = new Folder(t);
  nodes(1e6)(folder);
  folder.limit = "-v 100000";
  folder.refuses(1, /m\.gltf.*out of memory/, "setup m.gltf");
});

test("a model that the memory can't hold is refused", { skip: !CAN_CAP }, (t) => {
  const folder = new Folder(t);
  folder.write("m.gltf", { ...stickFigure(), extras: "A".repeat(40 * MIB) });
  folder.limit = "-v 100000";
  folder.refuses(1, /m\.gltf.*out of memory/, "setup m.gltf");
});
