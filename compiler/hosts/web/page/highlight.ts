// Colours for the editor. The words come from the library; most of them are keywords only where a
// statement starts, or after a value.

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Catalogue } from "./protocol";

interface Reading {
  inDrawing: boolean;
  startsStatement: boolean;
  followsValue: boolean;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "#8230b8", fontWeight: "600" },
  { tag: tags.comment, color: "#667080", fontStyle: "italic" },
  { tag: tags.string, color: "#1c7a3d" },
  { tag: tags.number, color: "#b4500a" },
  { tag: tags.labelName, color: "#1d5fc2" },
]);

function styleOfWord(word: string, next: string, state: Reading, words: Catalogue): string | null {
  if (word === "true" || word === "false") return "number";
  if (words.reservedWords.includes(word)) return "keyword";
  if (state.startsStatement && next !== "[" && words.statementWords.includes(word)) return "keyword";
  if (state.followsValue && (word === "draw" || words.innerWords.includes(word))) return "keyword";
  return next === "(" ? "labelName" : null;
}

function readToken(stream: StringStream, state: Reading, words: Catalogue): string | null {
  if (stream.sol()) Object.assign(state, { startsStatement: true, followsValue: false });
  if (state.inDrawing || stream.match('"""')) {
    state.inDrawing = !stream.match(/.*?"""/);
    if (state.inDrawing) stream.skipToEnd();
    return "string";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/#.*/)) return "comment";

  let style: string | null = null;
  if (stream.match(/"(\\.|\{[^}]*\}|[^"\\])*"?/)) style = "string";
  else if (stream.match(/\d[\d_]*/)) style = "number";
  else if (stream.match(/[\p{L}\p{M}\p{N}_]+/u)) {
    style = styleOfWord(stream.current(), stream.peek() ?? "", state, words);
  } else stream.next();
  state.startsStatement = /^[{;:]$/.test(stream.current());
  const endsValue = style !== "keyword" || stream.current() === "distinct";
  state.followsValue = endsValue && /[\p{L}\p{N}_)\]}"]$/u.test(stream.current());
  return style;
}

export function highlighting(words: Catalogue): Extension {
  const language = StreamLanguage.define<Reading>({
    startState: () => ({ inDrawing: false, startsStatement: true, followsValue: false }),
    token: (stream, state) => readToken(stream, state, words),
    languageData: { commentTokens: { line: "#" } },
  });
  return [language, syntaxHighlighting(colours)];
}
