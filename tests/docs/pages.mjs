// The manual, parsed: each page's fenced blocks, inline code, links and anchors.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, URL } from "node:url";
import GithubSlugger from "github-slugger";
import { marked } from "marked";

export const inRepository = (...parts) => resolve(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
export const textOf = (path) => readFileSync(inRepository(path), "utf8");

const plainText = (token) => token.tokens?.map(plainText).join("") ?? token.text;

/** A comment such as `<!-- file: swap.json -->` tells the tests more about the block that follows it. */
const NOTE = /^\s*<!-- (given|file): (.*?) -->\s*$/s;

export function readPage(path) {
  const text = textOf(path);
  const page = { path, text, blocks: [], spans: [], links: [], anchors: [] };
  const slugger = new GithubSlugger();
  let notes = {};
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === "heading") page.anchors.push(slugger.slug(plainText(token)));
    if (token.type === "link" || token.type === "image") page.links.push(token.href);
    if (token.type === "codespan") page.spans.push(token.text);
    if (token.type === "html" && NOTE.test(token.text)) {
      const [, key, value] = NOTE.exec(token.text);
      notes[key] = value;
    }
    if (token.type === "code" && token.codeBlockStyle !== "indented") {
      const name = `${path}, block ${page.blocks.length + 1}`;
      page.blocks.push({ name, language: token.lang, code: token.text, ...notes });
      notes = {};
    }
  });
  assert.deepEqual(notes, {}, `${path} has a note with no block after it`);
  return page;
}

const manual = readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", "CHANGELOG.md", ...manual.map((name) => `docs/${name}`)].map(readPage);
