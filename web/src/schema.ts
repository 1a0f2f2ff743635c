/** The part of JSON Schema that describes a settings file, or one setting in it. */
export interface Schema {
  type?: "boolean" | "integer" | "number" | "string" | "array" | "object";
  description?: string;
  "x-unit"?: string;
  /** The string names a joint. */
  "x-joint"?: true;
  /** Groups and lists have none. */
  default?: boolean | number | string | number[];
  const?: number | string;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  /** A list's entry, or each number of a vector. */
  items?: Schema | Schema[];
  properties?: Record<string, Schema>;
}
