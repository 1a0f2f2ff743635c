// How C's names and comments look in TypeScript.

export function camelCase(name: string): string {
  return name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function typeName(name: string): string {
  return camelCase(`_${name.replace(/^bore_/, "")}`);
}

export function docComment(comment: string, indent = ""): string {
  const words = comment.replace(/`([a-z0-9]+(?:_[a-z0-9]+)+)`/g, (_, name: string) => `\`${camelCase(name)}\``);
  return comment ? `${indent}/** ${words} */\n` : "";
}
