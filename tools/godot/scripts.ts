// Checks GDScript without Godot, by its syntax tree.
import Parser from "tree-sitter";
import GDScript from "tree-sitter-gdscript";

export interface Finding {
  line: number;
  message: string;
}

export interface NamedPath {
  line: number;
  path: string;
}

type Node = Parser.SyntaxNode;

const MOST_COLUMNS = 120;
const TAB = "    ";
const FUNCTIONS = ["function_definition", "constructor_definition", "lambda"];

const lineOf = (node: Node): number => node.startPosition.row + 1;
const found = (node: Node, message: string): Finding => ({ line: lineOf(node), message });

export function parse(text: string): Node {
  const parser = new Parser();
  parser.setLanguage(GDScript);
  return parser.parse(text, undefined, { bufferSize: text.length + 1 }).rootNode;
}

export function syntaxErrors(node: Node): Finding[] {
  if (!node.hasError) return [];
  const within = node.children.flatMap(syntaxErrors);
  return within.length > 0 ? within : [found(node, "This doesn't parse.")];
}

export function layoutFaults(text: string, root: Node): Finding[] {
  const rules: [(line: string) => boolean, string][] = [
    [(line) => line.replaceAll("\t", TAB).length > MOST_COLUMNS, `The line is over ${MOST_COLUMNS} columns.`],
    [(line) => /\s$/.test(line), "The line ends in white space."],
    [(line) => /^\t* /.test(line), "Indent with tabs."],
  ];
  const strings = root.descendantsOfType("string");
  const isWithinString = (row: number): boolean =>
    strings.some(({ startPosition, endPosition }) => startPosition.row < row && row <= endPosition.row);
  return text
    .split("\n")
    .flatMap((line, row) =>
      rules
        .filter(([breaks]) => breaks(line) && !isWithinString(row))
        .map(([, message]) => ({ line: row + 1, message })),
    );
}

/** A setter's parameter has its property's type, and `:=` infers one. */
export function missingTypes(root: Node): Finding[] {
  const untypedParameters = (owner: Node): Finding[] =>
    (owner.childForFieldName("parameters")?.namedChildren ?? [])
      .filter(({ type }) => type === "identifier" || type === "default_parameter")
      .map((parameter) => found(parameter, `The parameter "${parameter.text}" has no type.`));
  const lacking = (types: string[], field: string, message: string): Finding[] =>
    root
      .descendantsOfType(types)
      .filter((node) => !node.childForFieldName(field))
      .map((node) => found(node, message));
  return [
    ...root.descendantsOfType([...FUNCTIONS, "signal_statement"]).flatMap(untypedParameters),
    ...lacking(FUNCTIONS, "return_type", "The function has no return type."),
    ...lacking(["variable_statement"], "type", "The variable has no type."),
  ];
}

/** The files that a script extends, loads or takes its icon from, where it names them outright. */
export function namedPaths(root: Node): NamedPath[] {
  const namesFile = ({ parent }: Node): boolean =>
    parent?.type === "extends_statement" ||
    (parent?.type === "arguments" && /^(preload|load|@icon)\($/.test(parent.parent?.text.replace(/\(.*/s, "(") ?? ""));
  return root
    .descendantsOfType("string")
    .filter(namesFile)
    .map((node) => ({ line: lineOf(node), path: node.text.slice(1, -1) }));
}
