// Gets the module's bytes in Node, whose fetch can't open a file.
import { readFile } from "node:fs/promises";
import { download as fetchBytes } from "./download.js";

/** A string without a scheme is a path. */
export function download(url: URL | string): Promise<BufferSource> {
  if (/^(https?|data|blob):/.test(String(url))) return fetchBytes(url);
  return readFile(String(url).startsWith("file:") ? new URL(url) : url);
}
