// Every setting of a file, laid out from its schema. The core checks each edit.
import type { Draft, EditableKind } from "boresight";
import { Fragment, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isSame } from "../state/merge";
import { catalogueOf, type Catalogue } from "./catalogue";
import { tryEdit } from "./fields";
import "./inspector.css";
import { SearchBox, Summary } from "./search-box";
import { Setting, type Setter } from "./setting";
import { childrenOf, entrySchema, isLeaf, newEntry, type SettingNode } from "./tree";

const HEADER_KEYS = ["$schema", "boresight", "kind"];

/** What every node of one inspector shares. */
interface Editor {
  hidden: readonly string[];
  catalogue: Catalogue;
  onSet: Setter;
}

interface NodeProps {
  node: SettingNode;
  editor: Editor;
  startsOpen?: boolean;
}

function RemoveButton({ node: { path, parent }, editor }: NodeProps): JSX.Element | null {
  if (!parent || !Array.isArray(parent.value)) return null;
  const others = parent.value.filter((_, index) => `${parent.path}[${index}]` !== path);
  return (
    <button
      class="quiet"
      aria-label={`Remove ${path}`}
      title="Remove"
      disabled={others.length < (parent.schema.minItems ?? 0)}
      onClick={() => tryEdit(parent.path, () => editor.onSet(parent.path, others))}
    >
      ×
    </button>
  );
}

/** Its content is made only while it is open, since a rig has thousands of values. */
function Group({ node, editor, startsOpen = node.path.endsWith("[0]") }: NodeProps): JSX.Element {
  const { path, label, schema, value } = node;
  const { opened } = editor.catalogue;
  const isOpen = opened.value[path] ?? startsOpen;
  const entries = Array.isArray(value) ? (value as unknown[]) : undefined;
  const add = (before: unknown[]): void => {
    editor.onSet(path, [...before, newEntry(node)]);
    opened.value = { ...opened.value, [path]: true, [`${path}[${before.length}]`]: true };
  };
  return (
    <div class="group">
      <button
        class="quiet group-title"
        aria-expanded={isOpen}
        title={path}
        onClick={() => (opened.value = { ...opened.value, [path]: !isOpen })}
      >
        {label} {entries && <span class="count">{entries.length}</span>}
      </button>
      {entries && (
        <button
          class="quiet"
          aria-label={`Add to ${path}`}
          disabled={entries.length === schema.maxItems}
          onClick={() => tryEdit(path, () => add(entries))}
        >
          Add
        </button>
      )}
      <RemoveButton node={node} editor={editor} />
      {isOpen && (
        <div class="group-body">
          {schema.description && <small>{schema.description}</small>}
          <Children node={node} editor={editor} />
        </div>
      )}
    </div>
  );
}

function Node(props: NodeProps): JSX.Element {
  if (!isLeaf(props.node.schema)) return <Group {...props} />;
  return (
    <Setting node={props.node} onSet={props.editor.onSet}>
      <RemoveButton {...props} />
    </Setting>
  );
}

function Children({ node, editor }: NodeProps): JSX.Element {
  return (
    <>
      {childrenOf(node, editor.hidden).map((child) => (
        <Node key={child.path} node={child} editor={editor} />
      ))}
    </>
  );
}

/** As in "Fire modes 1 › Spread". An entry's label already has its list's. */
function trailTo({ parent }: SettingNode): string[] {
  if (!parent?.parent) return [];
  return entrySchema(parent.schema) ? trailTo(parent) : [...trailTo(parent), parent.label];
}

function Results({ node: root, editor, query }: NodeProps & { query: string }): JSX.Element {
  const findings = editor.catalogue.find(root, editor.hidden, query);
  const trails = findings.nodes.map((node) => trailTo(node).join(" › ") || "General");
  return (
    <>
      <Summary query={query} findings={findings} />
      <div class="results">
        {findings.nodes.map((node, index) => (
          <Fragment key={node.path}>
            {trails[index] !== trails[index - 1] && <h2>{trails[index]}</h2>}
            <Node node={node} editor={editor} startsOpen={findings.nodes.length === 1} />
          </Fragment>
        ))}
      </div>
    </>
  );
}

interface InspectorProps<T> {
  kind: EditableKind<T>;
  settings: T & Draft<T>;
  /** What the settings began as, which is what a reset goes back to. */
  origin: T;
  /** Paths to leave out. */
  hidden?: readonly string[];
  /** May throw to refuse the edit. */
  onEdit: (label: string, changed: T, gesture?: object) => void;
}

export function Inspector<T>({ kind, settings, origin, hidden = [], onEdit }: InspectorProps<T>): JSX.Element {
  const schema = useMemo(() => kind.schema(), [kind]);
  const catalogue = catalogueOf(kind);
  const query = catalogue.query.value.trim();
  const onSet: Setter = (path, value, gesture) => {
    const changed = kind.set(settings, path, value);
    if (!isSame(changed, settings)) onEdit(`Change ${path}`, changed, gesture);
  };
  const editor = { hidden: [...HEADER_KEYS, ...hidden], catalogue, onSet };
  const root = { path: "", label: "", schema, value: settings, origin };
  return (
    <div class="inspector">
      <SearchBox catalogue={catalogue} />
      {query ? <Results node={root} editor={editor} query={query} /> : <Children node={root} editor={editor} />}
    </div>
  );
}
