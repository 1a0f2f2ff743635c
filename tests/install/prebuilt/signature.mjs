// Usage: node signature.mjs THIN.dylib
// Checks an ad-hoc signature as macOS does on loading: the hash of each page, up to the signature itself.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { argv } from "node:process";

const HEADER_SIZE = 32;
const LC_CODE_SIGNATURE = 0x1d;
const [EMBEDDED_SIGNATURE, CODE_DIRECTORY] = [0xfade0cc0, 0xfade0c02];
const [AD_HOC, SHA_256] = [0x2, 2];

function signatureOffset(file) {
  const end = HEADER_SIZE + file.readUInt32LE(20);
  for (let at = HEADER_SIZE; at < end; at += file.readUInt32LE(at + 4)) {
    if (file.readUInt32LE(at) === LC_CODE_SIGNATURE) return file.readUInt32LE(at + 8);
  }
  assert.fail("It isn't signed.");
}

const file = readFileSync(argv[2]);
const signed = file.subarray(0, signatureOffset(file));
const signature = file.subarray(signed.length);
assert.equal(signature.readUInt32BE(0), EMBEDDED_SIGNATURE);

const directory = signature.subarray(signature.readUInt32BE(16));
const [magic, flags, hashesAt, pageCount, signedSize] = [0, 12, 16, 28, 32].map((at) => directory.readUInt32BE(at));
const [hashSize, hashKind, pageSize] = [directory[36], directory[37], 2 ** directory[39]];
assert.equal(magic, CODE_DIRECTORY);
assert.ok(flags & AD_HOC);
assert.equal(hashKind, SHA_256);
assert.equal(signedSize, signed.length);
assert.equal(pageCount, Math.ceil(signed.length / pageSize));

for (let page = 0; page < pageCount; page++) {
  const hash = createHash("sha256").update(signed.subarray(page * pageSize, (page + 1) * pageSize));
  const at = hashesAt + page * hashSize;
  assert.ok(hash.digest().equals(directory.subarray(at, at + hashSize)), `Page ${page} changed after it was signed.`);
}
