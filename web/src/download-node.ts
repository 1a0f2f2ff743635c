// Gets the module's bytes in Node, whose fetch can't open a file.
import { readFile } from "node:fs/promises";
import { download as fetchBytes } from "./download.js";

export function download(url: URL): Promise<BufferSource> {
  return url.protocol === "file:" ? readFile(url) : fetchBytes(url);
}
