// Answers a loader's requests from files in memory.
import { LoadingManager } from "three";
import { impostorIn } from "../shell/file-kinds";
import { findPath, partsOf } from "../shell/paths";

const WHITE_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";
export const HELD_IN_PAGE = /^(data|blob):/i;

/** A name for a file that a model keeps, which no other address shares, and which stays inside any folder. */
function keyOf(address: string): string {
  return partsOf(address)
    .map((part) => (part === ".." ? "__" : part.replace(":", "")))
    .join("/");
}

export function lastPartOf(address: string): string {
  const name = address.split(/[/\\]/).at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export class Folder {
  /** Every address that was asked for. */
  readonly asked = new Set<string>();
  /** The names of those that weren't there, with the reason where there was a file that is no use. */
  readonly missing = new Set<string>();
  /** The others' files. A folder of these alone gives the same answers. */
  readonly used: Record<string, ArrayBuffer> = {};
  readonly manager = new LoadingManager().setURLModifier((address) => this.#resolve(address));
  readonly #made: string[] = [];
  #requests = Promise.resolve();

  /** `files` are by their paths, and `from` is the model's. */
  constructor(
    readonly files: Record<string, ArrayBuffer>,
    readonly from = "",
  ) {
    this.manager.onStart = () => {
      this.#requests = new Promise((resolve) => (this.manager.onLoad = resolve));
    };
  }

  find(address: string): ArrayBuffer | undefined {
    const paths = Object.keys(this.files);
    const kept = this.from === "" ? paths.find((path) => path === keyOf(address)) : undefined;
    const path = kept ?? findPath(address, this.from, paths);
    return path === undefined ? undefined : this.files[path];
  }

  /** Empty for a file that is missing. */
  text(address: string): string {
    return new TextDecoder().decode(this.take(address));
  }

  /** Waits for images, which FBXLoader doesn't. */
  async close(): Promise<void> {
    await this.#requests;
    for (const address of this.#made) URL.revokeObjectURL(address);
  }

  /** Notes the file as used, or as missing. */
  take(address: string): ArrayBuffer | undefined {
    const content = this.find(address);
    const impostor = content && impostorIn(content);
    this.asked.add(address);
    if (content && !impostor) return (this.used[keyOf(address)] = content);
    this.missing.add(lastPartOf(address) + (impostor ? ` (which is ${impostor.what})` : ""));
    return undefined;
  }

  #resolve(address: string): string {
    if (HELD_IN_PAGE.test(address)) return address;
    const content = this.take(address);
    if (!content) return WHITE_PIXEL;
    const made = URL.createObjectURL(new Blob([content]));
    this.#made.push(made);
    return made;
  }
}
