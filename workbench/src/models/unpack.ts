// Opens the files that the bundler packs into the page.

/** From gzip, in base 64. */
export async function unpack(packed: string): Promise<Uint8Array<ArrayBuffer>> {
  const { body } = await fetch(`data:application/gzip;base64,${packed}`);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}
