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
