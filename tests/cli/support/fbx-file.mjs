// Writes a tree of FBX records as text or as binary.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

/** A value is a number (a double), a bigint, an `int`, a string, a Buffer or a typed array. */
export const record = (name, values = [], children = null) => ({ name, values, children });
export const int = (value) => ({ int: value });

const isArray = (value) => ArrayBuffer.isView(value) && !Buffer.isBuffer(value);

function textValue(value) {
  if (Buffer.isBuffer(value)) return `, "${value.toString("base64")}"`;
  return typeof value === "string" ? `"${value}"` : String(value.int ?? value);
}

function textLines({ name, values, children }) {
  if (isArray(values[0])) return [`${name}: *${values[0].length} {`, `\ta: ${values[0].join(",")}`, "}"];
  const head = `${name}: ${values.map(textValue).join(",")}`;
  return children ? [`${head} {`, ...children.flatMap(textLines).map((line) => `\t${line}`), "}"] : [head];
}

export const asText = (records) => ["; FBX project file", ...records.flatMap(textLines), ""].join("\n");

const bytesOf = (Type, ...values) => Buffer.from(Type.from(values).buffer);
const tagged = (tag, ...parts) => Buffer.concat([Buffer.from(tag), ...parts]);
const sized = (tag, bytes) => tagged(tag, bytesOf(Uint32Array, bytes.length), bytes);
const ARRAY_TAGS = { Float64Array: "d", Float32Array: "f", Int32Array: "i", BigInt64Array: "l" };
const END = Buffer.alloc(13);

function binaryValue(value) {
  if (Buffer.isBuffer(value)) return sized("R", value);
  if (typeof value === "string") return sized("S", Buffer.from(value.replace(/^(\w+)::(.*)/, "$2\0\x01$1")));
  if (typeof value === "bigint") return tagged("L", bytesOf(BigInt64Array, value));
  if (typeof value === "number") return tagged("D", bytesOf(Float64Array, value));
  if (!isArray(value)) return tagged("I", bytesOf(Int32Array, value.int));
  const packed = deflateSync(Buffer.from(value.buffer));
  return tagged(ARRAY_TAGS[value.constructor.name], bytesOf(Uint32Array, value.length, 1, packed.length), packed);
}

/** Each record starts with the offset of its end, so a list needs its own. */
function binaryList(records, start) {
  let end = start;
  const parts = records.flatMap(({ name, values, children }) => {
    const fields = Buffer.concat(values.map(binaryValue));
    end += END.length + name.length + fields.length;
    const inside = children ? binaryList(children, end) : Buffer.alloc(0);
    end += inside.length;
    const head = bytesOf(Uint32Array, end, values.length, fields.length);
    return [head, Buffer.from([name.length]), Buffer.from(name), fields, inside];
  });
  return Buffer.concat([...parts, END]);
}

export function asBinary(records, version) {
  const head = tagged("Kaydara FBX Binary  \0\x1A\0", bytesOf(Uint32Array, version));
  return Buffer.concat([head, binaryList(records, head.length)]);
}
