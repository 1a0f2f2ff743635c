// FBXLoader keeps the parsed file to itself, and the bundler makes it export that.
import "three/addons/loaders/FBXLoader.js";

declare module "three/addons/loaders/FBXLoader.js" {
  /** Of the file that was parsed last. */
  export const fbxTree: {
    GlobalSettings?: Partial<Record<string, { value?: unknown }>>;
    Connections?: { connections?: [child: number, parent: number][] };
  };
}
