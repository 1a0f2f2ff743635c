// Chooses the structs that Godot's scripts see as classes, and says what each of their fields is there.
import type { Description, Field, Struct, Type } from "../description";
import { pascalCase } from "./names";

/** Saved with a scene, and edited in the inspector. A group's fields are lifted into the resource itself. */
const RESOURCES = ["bore_camera_def", "bore_attach_def"];
const INPUTS = ["bore_aim_input", "bore_shooter_input", "bore_gaze_input"];
const RESULTS = [
  "bore_aim_result",
  "bore_shooter_result",
  "bore_gaze_result",
  "bore_gun_event",
  "bore_outfit_hold",
  "bore_debug_shape",
];

/** As godot/src/classes/record.h has them, without FIELD_ and GD_. */
interface Shape {
  kind: string;
  variant: string;
  /** How the value differs from the C struct's. */
  note?: string;
}

const VALUES: Record<string, Shape | undefined> = {
  bool: { kind: "BOOL", variant: "BOOL" },
  int32_t: { kind: "INT32", variant: "INT" },
  uint32_t: { kind: "UINT32", variant: "INT" },
  uint64_t: { kind: "UINT64", variant: "INT" },
  float: { kind: "FLOAT", variant: "FLOAT" },
  double: { kind: "DOUBLE", variant: "FLOAT" },
  bore_vec3: { kind: "VECTOR", variant: "VECTOR3" },
  bore_angles: { kind: "VECTOR", variant: "VECTOR3", note: "X is yaw to the right, Y is pitch up, and Z is roll." },
  bore_offset: { kind: "OFFSET", variant: "VECTOR3", note: "In Godot, X is right, Y is up, and -Z is forward." },
  bore_frame: { kind: "FRAME", variant: "TRANSFORM", note: "It faces along -Z." },
  bore_transform: { kind: "TRANSFORM", variant: "TRANSFORM" },
};

export interface Property extends Shape {
  name: string;
  /** As offsetof takes it. */
  path: string;
  comment: string;
  count?: number;
  enumName?: string;
  /** The struct of a record. */
  of?: string;
}

export interface RecordClass {
  struct: Struct;
  name: string;
  isResource: boolean;
  isWritable: boolean;
  properties: Property[];
}

export function className(struct: string): string {
  return `Boresight${pascalCase(struct)}`;
}

/** Undefined for a pointer, which no script may hold, and for a space, which is always Godot's. */
function shapeOf(type: Type, owner: string): Omit<Property, "name" | "path" | "comment"> | undefined {
  if (type.kind === "pointer" || (type.kind === "struct" && type.name === "bore_space")) return undefined;
  if (type.kind === "enum") return { kind: "INT32", variant: "INT", enumName: type.name };
  const value = "name" in type ? VALUES[type.name] : undefined;
  if (value) return value;
  if (type.kind === "struct") return { kind: "RECORD", variant: "OBJECT", of: type.name };
  if (type.kind === "array" && type.of.kind === "struct")
    return { kind: "RECORDS", variant: "OBJECT", of: type.of.name, count: type.length };
  if (type.kind === "array" && type.of.kind === "scalar" && type.of.name === "float")
    return { kind: "FLOATS", variant: "FLOATS", count: type.length };
  throw new Error(`${owner} has a type that the Godot binding can't show.`);
}

/** Each follows those that it holds. */
export function recordsOf(api: Description): RecordClass[] {
  const records = new Map<string, RecordClass>();
  const structNamed = (name: string): Struct => {
    const struct = api.structs.find((each) => each.name === name);
    if (!struct) throw new Error(`The headers have no ${name}.`);
    return struct;
  };
  const propertiesOf = (fields: Field[], lifts: boolean, prefix = ""): Property[] =>
    fields.flatMap(({ name, type, comment }) => {
      const path = prefix + name;
      const shape = shapeOf(type, path);
      if (lifts && shape?.of) return propertiesOf(structNamed(shape.of).fields, lifts, `${path}.`);
      return shape ? [{ ...shape, name: path.replaceAll(".", "_"), path, comment }] : [];
    });
  const add = (name: string, isWritable: boolean): void => {
    if (records.has(name)) return;
    const [struct, isResource] = [structNamed(name), RESOURCES.includes(name)];
    const properties = propertiesOf(struct.fields, isResource);
    for (const { of } of properties) if (of) add(of, isWritable);
    records.set(name, { struct, name: className(name), isResource, isWritable, properties });
  };
  for (const name of [...RESOURCES, ...INPUTS]) add(name, true);
  for (const name of RESULTS) add(name, false);
  return [...records.values()];
}
