// Writes a tree of FBX records as text or as binary.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

/** A value is a number (a double), a bigint, an `int`, a `{ letter }`, a string, a Buffer or a typed array. */
export const record = (name, values = [], children = null) => ({ name, values, children });
export const int = (value) => ({ int: value });

const isArray = (value) => ArrayBuffer.isView(value) && !Buffer.isBuffer(value);

function textValue(value) {
  if (Buffer.isBuffer(value)) return `, "${value.toString("base64")}"`;
  return typeof value === "string" ? `"${value}"` : String(value.int ?? value.letter ?? value);
}

function textLines({ name, values, children }, version) {
  if (isArray(values[0])) {
    const numbers = name === "KeyAttrDataFloat" && version >= 7200 ? new Int32Array(values[0].buffer) : values[0];
    return [`${name}: *${numbers.length} {`, `\ta: ${numbers.join(",")}`, "}"];
  }
  const head = `${name}: ${values.map(textValue).join(",")}`;
  return children ? [`${head} {`, ...textList(children, version).map((line) => `\t${line}`), "}"] : [head];
}

const textList = (records, version) => records.flatMap((each) => textLines(each, version));

export const asText = (records, version) => ["; FBX project file", ...textList(records, version), ""].join("\n");

const bytesOf = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const tagged = (tag, ...parts) => Buffer.concat([Buffer.from(tag), ...parts]);
const sized = (tag, bytes) => tagged(tag, bytesOf(Uint32Array, bytes.length), bytes);
const ARRAY_TAGS = { Float64Array: "d", Float32Array: "f", Int32Array: "i", BigInt64Array: "l" };

function binaryValue(value) {
  if (Buffer.isBuffer(value)) return sized("R", value);
  if (typeof value === "string") return sized("S", Buffer.from(value.replace(/^(\w+)::(.*)/, "$2\0\x01$1")));
  if (typeof value === "bigint") return tagged("L", bytesOf(BigInt64Array, value));
  if (typeof value === "number") return tagged("D", bytesOf(Float64Array, value));
  if (value.letter) return tagged("C", Buffer.from(value.letter));
  if (!isArray(value)) return tagged("I", bytesOf(Int32Array, value.int));
  const packed = deflateSync(Buffer.from(value.buffer));
  return tagged(ARRAY_TAGS[value.constructor.name], bytesOf(Uint32Array, value.length, 1, packed.length), packed);
}

/** Each record starts with the offset of its end, so a list needs its own. From 7.5 on, offsets have 64 bits. */
function binaryList(records, start, version) {
  const offsets = (...values) =>
    version >= 7500 ? bytesOf(BigUint64Array, ...values.map(BigInt)) : bytesOf(Uint32Array, ...values);
  const last = Buffer.concat([offsets(0, 0, 0), Buffer.alloc(1)]);
  let end = start;
  const parts = records.flatMap(({ name, values, children }) => {
    const fields = Buffer.concat(values.map(binaryValue));
    end += last.length + name.length + fields.length;
    const inside = children ? binaryList(children, end, version) : Buffer.alloc(0);
    end += inside.length;
    const head = offsets(end, values.length, fields.length);
    return [head, Buffer.from([name.length]), Buffer.from(name), fields, inside];
  });
  return Buffer.concat([...parts, last]);
}

export function asBinary(records, version) {
  const head = tagged("Kaydara FBX Binary  \0\x1A\0", bytesOf(Uint32Array, version));
  return Buffer.concat([head, binaryList(records, head.length, version)]);
}
