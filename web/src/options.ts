// A misspelt option would be ignored, so each object of options is checked against the keys that it may have.

/** Its type makes it list every key of the options. */
export type OptionKeys<T> = Record<keyof T, true>;

export function checkOptions<T extends object>(options: T, keys: OptionKeys<T>): void {
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(keys, key));
  if (unknown === undefined) return;
  throw new TypeError(`There is no option "${unknown}". There are ${Object.keys(keys).join(", ")}.`);
}
