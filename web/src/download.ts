// Gets the module's bytes in a browser.

export async function download(url: URL | string): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok)
    throw new Error(`Can't load ${String(url)}: status ${response.status}. Give init() its URL or bytes.`);
  return response.arrayBuffer();
}
