// Every setting of a file, laid out from its schema. The core checks each edit.
import type { Draft, EditableKind, Schema } from "boresight";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import "./inspector.css";
import { Setting, trySet, type SettingProps } from "./setting";
import { labelOf } from "./words";

const HEADER_KEYS = ["$schema", "boresight", "kind"];

interface NodeProps extends SettingProps {
  hidden: readonly string[];
  /** In lower case. Empty shows everything. */
  search: string;
  refusal: { path: string; message: string } | undefined;
}

function childrenOf(node: NodeProps): NodeProps[] {
  const { path, label, schema, value } = node;
  const { items, properties = {} } = schema;
  if (items && !Array.isArray(items)) {
    return (value as unknown[]).map((entry, index) => ({
      ...node,
      path: `${path}[${index}]`,
      label: `${label}: ${index + 1}`,
      schema: items,
      value: entry,
    }));
  }
  return Object.entries(properties)
    .map(([key, each]) => ({
      ...node,
      path: path ? `${path}.${key}` : key,
      label: labelOf(key),
      schema: each,
      value: (value as Record<string, unknown>)[key],
    }))
    .filter((child) => !node.hidden.includes(child.path));
}

function isLeaf(schema: Schema): boolean {
  return schema.default !== undefined;
}

function matches(node: NodeProps): boolean {
  const words = `${node.path} ${node.path.replaceAll("_", " ")} ${node.schema.description ?? ""}`.toLowerCase();
  return words.includes(node.search) || (!isLeaf(node.schema) && childrenOf(node).some(matches));
}

/** Its content is made only while it is open, since a rig has thousands of values. */
function Group({
  node,
  remove,
  children,
}: {
  node: NodeProps;
  remove?: () => void;
  children: () => ComponentChildren;
}): JSX.Element {
  const [opened, setOpened] = useState(node.path.endsWith("[0]"));
  const open = opened || node.search !== "";
  return (
    <div class="group">
      <button class="quiet group-title" aria-expanded={open} title={node.path} onClick={() => setOpened(!opened)}>
        {node.label} {Array.isArray(node.value) && <span class="count">{node.value.length}</span>}
      </button>
      {remove && (
        <button class="quiet" aria-label={`Remove ${node.path}`} title="Remove" onClick={remove}>
          ×
        </button>
      )}
      {open && (
        <div class="group-body">
          {node.schema.description && <small>{node.schema.description}</small>}
          {children()}
        </div>
      )}
    </div>
  );
}

function ListEntries({ node }: { node: NodeProps }): JSX.Element {
  const { path, schema } = node;
  const entries = node.value as unknown[];
  const canRemove = entries.length > (schema.minItems ?? 0);
  const newEntry = (schema.items as Schema).default ?? {};
  return (
    <>
      {childrenOf(node).map((child, index) => (
        <Node
          key={index}
          node={child}
          remove={
            canRemove
              ? () =>
                  trySet(
                    node,
                    entries.filter((_, at) => at !== index),
                  )
              : undefined
          }
        />
      ))}
      <button
        aria-label={`Add to ${path}`}
        disabled={entries.length === schema.maxItems}
        onClick={() => trySet(node, [...entries, newEntry])}
      >
        Add
      </button>
    </>
  );
}

function Members({ node }: { node: NodeProps }): JSX.Element {
  const members = childrenOf(node).filter(matches);
  const inOrder = [...members.filter((each) => isLeaf(each.schema)), ...members.filter((each) => !isLeaf(each.schema))];
  return (
    <>
      {inOrder.map((child) => (
        <Node key={child.path} node={child} />
      ))}
    </>
  );
}

function Node({ node, remove }: { node: NodeProps; remove?: () => void }): JSX.Element {
  const refusal = node.refusal?.path === node.path && (
    <p class="error" role="alert">
      {node.refusal.message}
    </p>
  );
  if (isLeaf(node.schema)) {
    return (
      <>
        <Setting {...node} />
        {remove && (
          <button aria-label={`Remove ${node.path}`} onClick={remove}>
            Remove
          </button>
        )}
        {refusal}
      </>
    );
  }
  return (
    <Group node={node} remove={remove}>
      {() => (
        <>
          {node.schema.items ? <ListEntries node={node} /> : <Members node={node} />}
          {refusal}
        </>
      )}
    </Group>
  );
}

interface InspectorProps<T> {
  kind: EditableKind<T>;
  settings: T & Draft<T>;
  /** Paths to leave out. */
  hidden?: readonly string[];
  /** May throw to refuse the edit. */
  onEdit: (label: string, changed: T, gesture?: object) => void;
}

export function Inspector<T>({ kind, settings, hidden = [], onEdit }: InspectorProps<T>): JSX.Element {
  const schema = useMemo(() => kind.schema(), [kind]);
  const [search, setSearch] = useState("");
  const [refused, setRefused] = useState<{ path: string; message: string; settings: T }>();
  const onSet = (path: string, value: unknown, gesture?: object): void => {
    onEdit(`Change ${path}`, kind.set(settings, path, value), gesture);
  };
  const onRefuse = (path: string, message: string): void => setRefused({ path, message, settings });
  const refusal = refused?.settings === settings ? refused : undefined;
  const root = {
    path: "",
    label: "",
    schema,
    value: settings,
    onSet,
    onRefuse,
    hidden: [...HEADER_KEYS, ...hidden],
    search: search.trim().toLowerCase(),
    refusal,
  };
  return (
    <div class="inspector">
      <input
        type="search"
        placeholder="Find a setting"
        aria-label="Find a setting"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <Members node={root} />
    </div>
  );
}
