// Lists the files of a drop, with those in its folders, and reads the ones that may be of use.
import { isModel } from "../scene/open";
import { isClutter, isForeign, nothingIn } from "./file-kinds";
import type { Bytes } from "./settings-files";

/** A file before it is read. */
export interface Given {
  file: File;
  /** For one in a dropped folder, from that folder's name on: "hero/textures/skin.png". */
  path?: string;
}

/** A file or a folder, as either of the browsers' two interfaces gives it. */
type Entry = { name: string } & ({ read: () => Promise<File> } | { list: () => AsyncIterable<Entry> });

/** TypeScript doesn't know these parts yet. */
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };
type FolderHandle = FileSystemHandle & { values: () => AsyncIterable<FileSystemHandle> };

/** Each is ample for a character with its guns and clips, and is soon reached in a whole game's folder. */
const MOST_ENTRIES = 2000;
const MOST_MODELS = 100;
const MOST_MEGABYTES = 1000;

/** Enough of a file that can't be used to tell what it is. */
const START_BYTES = 1024;

function fromHandle(handle: FileSystemHandle): Entry {
  const { name } = handle;
  if (handle instanceof FileSystemFileHandle) return { name, read: () => handle.getFile() };
  async function* list(): AsyncIterable<Entry> {
    for await (const each of (handle as FolderHandle).values()) yield fromHandle(each);
  }
  return { name, list };
}

function fromEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile)
    return { name, read: () => new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) };
  async function* list(): AsyncIterable<Entry> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
    for (let some = await next(); some.length > 0; some = await next()) yield* some.map(fromEntry);
  }
  return { name, list };
}

/** Chromium lists a folder only through a handle on a page that was opened from disk. Other browsers have no handles. */
async function folderOf(item: DroppedItem, entry: FileSystemEntry): Promise<Entry> {
  const handle = await item.getAsFileSystemHandle?.();
  return handle ? fromHandle(handle) : fromEntry(entry);
}

function tooLarge(name: string, what: string): Error {
  return new Error(`${name} holds more than ${what}. Drop only the folders or files of your character and its guns.`);
}

async function filesIn(top: Entry): Promise<Given[]> {
  const found: (Given & { path: string })[] = [];
  let count = 0;
  const visit = async (entry: Entry, path: string): Promise<void> => {
    if (++count > MOST_ENTRIES) throw tooLarge(top.name, `${MOST_ENTRIES} files`);
    if (entry !== top && (isClutter(entry) || ("read" in entry && isForeign(entry)))) return;
    if ("list" in entry) for await (const each of entry.list()) await visit(each, `${path}/${each.name}`);
    else found.push({ file: await entry.read(), path });
  };
  await visit(top, top.name);
  if (found.length === 0) throw nothingIn(top.name);
  const megabytes = found.reduce((sum, { file }) => sum + file.size, 0) / 1e6;
  if (megabytes > MOST_MEGABYTES) throw tooLarge(top.name, `${MOST_MEGABYTES} MB`);
  if (found.filter(({ file }) => isModel(file)).length > MOST_MODELS) throw tooLarge(top.name, `${MOST_MODELS} models`);
  return found.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}

/** Call it during the drop's event, after which the browser withholds the items. The function that it returns lists them. */
export function takeDrop({ items }: DataTransfer): () => Promise<Given[]> {
  const taken = [...items].flatMap((item): (File | Promise<Entry>)[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? [folderOf(item, entry)] : file ? [file] : [];
  });
  const list = async (each: File | Promise<Entry>): Promise<Given[]> =>
    each instanceof File ? [{ file: each }] : filesIn(await each);
  return async () => (await Promise.all(taken.map(list))).flat();
}

export async function readGiven({ file, path }: Given): Promise<Bytes> {
  const { name } = file;
  try {
    return { name, path, bytes: await (isForeign(file) ? file.slice(0, START_BYTES) : file).arrayBuffer() };
  } catch {
    throw new Error(`${path ?? name} can't be read. It may have moved, or be open in another program.`);
  }
}
