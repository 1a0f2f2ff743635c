// Reads a zip's files one at a time. fflate's own readers take a file's size and checksum on trust, and need the whole
// archive in memory, so the directory is read here, and fflate inflates.
import { Inflate, ZipPassThrough } from "fflate";

/** A file in a zip or in a dropped folder, before it is read. */
export interface Packed {
  /** With forward slashes. */
  path: string;
  size: number;
  /** A zip knows it without reading the file. */
  crc32?: number;
  read: () => Promise<ArrayBuffer>;
}

const SIGNATURE = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
const BYTES = { file: 30, entry: 46, end: 22, end64: 56, locator: 20, mostComment: 0xffff };
const METHOD = { stored: 0, deflated: 8 };
const IS_ENCRYPTED = 1;
/** In place of a number, which is then among the ZIP64 fields. */
const SEE_ZIP64 = 0xffffffff;
const MOST_DIRECTORY_BYTES = 16e6;
/** Inflates to 16 MB at most, so a file that is larger than it claims is soon found out. */
const STEP_BYTES = 1 << 14;

function damaged(): Error {
  return new Error("It is cut short or damaged. Copy or download it again.");
}

export function crc32(bytes: Uint8Array): number {
  const file = new ZipPassThrough("");
  file.ondata = () => undefined;
  file.push(bytes, true);
  return file.crc >>> 0;
}

async function view(zip: Blob, from: number, length: number): Promise<DataView<ArrayBuffer>> {
  if (from < 0 || from + length > zip.size) throw damaged();
  return new DataView(await zip.slice(from, from + length).arrayBuffer());
}

async function readDirectory(zip: Blob): Promise<DataView<ArrayBuffer>> {
  const length = Math.min(zip.size, BYTES.locator + BYTES.end + BYTES.mostComment);
  const tail = await view(zip, zip.size - length, length);
  let end = length - BYTES.end;
  while (end >= 0 && tail.getUint32(end, true) !== SIGNATURE.end) end--;
  if (end < 0) throw damaged();
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  const locator = end - BYTES.locator;
  if (locator >= 0 && tail.getUint32(locator, true) === SIGNATURE.locator) {
    const end64 = await view(zip, Number(tail.getBigUint64(locator + 8, true)), BYTES.end64);
    if (end64.getUint32(0, true) !== SIGNATURE.end64) throw damaged();
    [size, offset] = [Number(end64.getBigUint64(40, true)), Number(end64.getBigUint64(48, true))];
  }
  if (size > MOST_DIRECTORY_BYTES) throw new Error("It holds far more files than a project does.");
  return view(zip, offset, size);
}

/** The size, the packed size and the offset, with those that have ZIP64 fields taken from there. */
function widened(numbers: number[], extra: DataView): number[] {
  for (let at = 0; at + 4 <= extra.byteLength; at += 4 + extra.getUint16(at + 2, true)) {
    if (extra.getUint16(at, true) !== 1) continue;
    let next = at - 4;
    return numbers.map((each) => (each === SEE_ZIP64 ? Number(extra.getBigUint64((next += 8), true)) : each));
  }
  return numbers;
}

function inflate(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const inflater = new Inflate((chunk) => {
    bytes.set(chunk, filled); // Throws past the end.
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += STEP_BYTES) {
      inflater.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
    }
  } catch {
    throw damaged();
  }
  return bytes.subarray(0, filled);
}

/** Returns the entry and its length. */
function readEntry(zip: Blob, directory: DataView<ArrayBuffer>, at: number): [Packed, number] {
  const short = (offset: number): number => directory.getUint16(at + offset, true);
  const long = (offset: number): number => directory.getUint32(at + offset, true);
  if (long(0) !== SIGNATURE.entry) throw damaged();
  const [flags, method, checksum, nameLength, extraLength] = [short(8), short(10), long(16), short(28), short(30)];
  const name = new Uint8Array(directory.buffer, at + BYTES.entry, nameLength);
  const extra = new DataView(directory.buffer, at + BYTES.entry + nameLength, extraLength);
  const [size = 0, packedSize = 0, offset = 0] = widened([long(24), long(20), long(42)], extra);

  const read = async (): Promise<ArrayBuffer> => {
    if (flags & IS_ENCRYPTED) throw new Error("It has a password. Unzip it, and drop the folder here.");
    if (!Object.values(METHOD).includes(method)) {
      throw new Error("It is compressed in a way that can't be read here. Unzip it, and drop the folder here.");
    }
    const header = await view(zip, offset, BYTES.file);
    // Deflate adds 5 bytes to each block at worst.
    if (header.getUint32(0, true) !== SIGNATURE.file || packedSize > 2 * size + STEP_BYTES) throw damaged();
    const start = offset + BYTES.file + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = new Uint8Array((await view(zip, start, packedSize)).buffer);
    const bytes = method === METHOD.stored ? packed : inflate(packed, size);
    if (bytes.length !== size || crc32(bytes) !== checksum) throw damaged();
    return bytes.buffer;
  };
  // macOS writes UTF-8 without saying so, and some Windows programs write backslashes.
  const path = new TextDecoder().decode(name).replaceAll("\\", "/");
  return [{ path, size, crc32: checksum, read }, BYTES.entry + nameLength + extraLength + short(32)];
}

export async function isZip(file: Blob): Promise<boolean> {
  return file.size >= 4 && (await view(file, 0, 4)).getUint32(0, true) === SIGNATURE.file;
}

export async function listZip(zip: Blob): Promise<Packed[]> {
  const directory = await readDirectory(zip);
  const files: Packed[] = [];
  try {
    for (let at = 0; at < directory.byteLength; ) {
      const [file, length] = readEntry(zip, directory, at);
      if (!file.path.endsWith("/")) files.push(file);
      at += length;
    }
  } catch {
    throw damaged();
  }
  return files;
}
