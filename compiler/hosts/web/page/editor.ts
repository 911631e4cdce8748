// The model's text, in CodeMirror.

import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { part } from "./dom";
import type { Engine } from "./engine";
import { highlighting } from "./highlight";
import type { Catalogue, Message } from "./protocol";

function offsetOf(text: Text, line: number, column: number): number {
  const found = text.line(Math.min(line, text.lines));
  const codePoints = Array.from(found.text).slice(0, column - 1);
  return found.from + codePoints.join("").length;
}

async function complete(context: CompletionContext, helper: Engine): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  if (!typed && !context.explicit) return null;
  const [before, after] = [context.state.sliceDoc(0, context.pos), context.state.sliceDoc(context.pos)];
  const suggestions = await helper.ask("suggest", { before, after }).catch(() => []);
  return {
    from: typed?.from ?? context.pos,
    options: suggestions.map(({ word, help }) => ({
      label: word,
      info: help.replaceAll(/```\w*|`/g, "").trim() || undefined,
    })),
    validFor: /^[\p{L}\p{N}_]*$/u,
  };
}

export class Editor {
  private readonly view: EditorView;

  constructor(text: string, words: Catalogue, helper: Engine, onChange: (text: string) => void) {
    this.view = new EditorView({
      parent: part("editor"),
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        bracketMatching(),
        closeBrackets(),
        highlighting(words),
        // Nothing is selected at first, so that Enter after a whole word still ends the line.
        autocompletion({
          override: [(context) => complete(context, helper)],
          selectOnOpen: false,
          icons: false,
        }),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "The model" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange(update.state.doc.toString());
        }),
      ],
    });
  }

  /** It can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  underline(messages: Message[], severity: "error" | "warning"): void {
    const { state } = this.view;
    const diagnostics = messages.flatMap(({ place, text, hint }) => {
      if (!place) return [];
      const [from, to] = [offsetOf(state.doc, place[0], place[1]), offsetOf(state.doc, place[2], place[3])];
      return [{ from, to, severity, message: hint ? `${text}\nhint: ${hint}` : text }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
