// Where a file's bytes become the UTF-8 that the core takes.
import { BoresightError } from "./errors.js";

/** Give a file's bytes where you have them, so that a byte-order mark can name their encoding. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** Converts UTF-16 that has a byte-order mark. Other bytes stay as they are, for the core to judge. */
export function toUtf8(content: FileContent, fileName = "<text>"): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  const bytes = new Uint8Array(content);
  const isLittleEndian = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isLittleEndian && !(bytes[0] === 0xfe && bytes[1] === 0xff)) return bytes;
  const decoder = new TextDecoder(isLittleEndian ? "utf-16le" : "utf-16be", { fatal: true, ignoreBOM: true });
  try {
    return toUtf8(decoder.decode(bytes));
  } catch {
    throw new BoresightError({ message: `${fileName}: its UTF-16 breaks off`, status: "damaged", line: 0, column: 0 });
  }
}
