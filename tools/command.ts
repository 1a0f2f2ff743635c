// What the Node tools share: paths as the user typed them, and one line for a failure.
import { resolve } from "node:path";

/** npm runs a script in the package's folder, and leaves the user's own in INIT_CWD. */
export function userPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

export async function runCommand(name: string, main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    console.error(`${name}: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 1;
  }
}
