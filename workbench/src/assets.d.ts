// The bundler puts these files into the page, as bytes.
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.glb" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*/draco_wasm_wrapper.js" {
  const text: string;
  export default text;
}

/** What set-up makes of the mannequin, which the bundler works out with the same module as the page has. */
declare module "mannequin-setup" {
  import type { Mount, Preset } from "boresight";
  const setup: {
    /** The index of the clip that it takes by default. */
    clip: number;
    presets: readonly Preset[];
    warnings: readonly string[];
    /** For each built-in weapon. */
    mounts: readonly Mount[];
  };
  export default setup;
}
