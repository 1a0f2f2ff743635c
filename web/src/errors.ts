// The core's errors and warnings, as JavaScript's.
import type { Error as CoreError, Status } from "./generated/structs.js";
import { core, readString } from "./memory.js";

/** Its message names the setting or joint, and says what would be right. */
export class BoresightError extends Error {
  override readonly name = "BoresightError";
  readonly status: Status;
  /** From 1, for an error in settings text; otherwise 0. */
  readonly line: number;
  readonly column: number;

  constructor(error: Pick<CoreError, "message" | "status" | "line" | "column">) {
    super(error.message);
    this.status = error.status;
    this.line = error.line;
    this.column = error.column;
  }
}

export interface WarningOptions {
  /** By default, warnings go to the console. */
  onWarning?: (message: string) => void;
}

/** Hands over the warnings of the last call. */
export function reportWarnings({ onWarning = console.warn }: WarningOptions): void {
  const messages: string[] = [];
  for (let message; (message = core.bore_web_take_warning()) !== 0; ) messages.push(readString(message));
  for (const message of messages) onWarning(message);
}
