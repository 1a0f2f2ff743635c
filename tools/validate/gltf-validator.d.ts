// The part of Khronos's validator that is used here; it ships without types.
declare module "gltf-validator" {
  interface Report {
    issues: {
      numErrors: number;
      numWarnings: number;
      /** Severity is 0 for an error, 1 for a warning, and more for a remark. */
      messages: { severity: number; code: string; message: string; pointer?: string }[];
    };
  }
  interface Options {
    externalResourceFunction: (uri: string) => Promise<Uint8Array>;
  }
  const validator: { validateBytes(bytes: Uint8Array, options: Options): Promise<Report> };
  export default validator;
}
