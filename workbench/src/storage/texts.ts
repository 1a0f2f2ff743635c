// Settings as their files' text. Every edit stores the whole project and reads it back, though little of it changed.
import type { FileKind } from "boresight";

/** Enough for two projects with all their weapons and what each began as. */
const MOST_KNOWN = 48;

/** The same `write` and `read`, which ask the core only about what they haven't seen. Settings never change in place. */
export function remembering<Settings extends object>(kind: FileKind<Settings>) {
  const texts = new WeakMap<Settings, string>();
  /** The core wrote these, so each is plain JSON with every key. The latest is last. */
  const known = new Set<string>();
  return {
    write: (settings: Settings): string => {
      const text = texts.get(settings) ?? kind.write(settings as Parameters<typeof kind.write>[0]);
      texts.set(settings, text);
      known.delete(text);
      known.add(text);
      for (const old of [...known].slice(0, -MOST_KNOWN)) known.delete(old);
      return text;
    },
    read: (text: string): Settings => {
      if (!known.has(text)) return kind.read(text);
      const settings = JSON.parse(text) as Settings;
      texts.set(settings, text);
      return settings;
    },
  };
}
