// How C's names look in Godot.

export function withoutPrefix(name: string): string {
  return name.replace(/^bore_/i, "");
}

export function pascalCase(name: string): string {
  return withoutPrefix(name).replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
}
