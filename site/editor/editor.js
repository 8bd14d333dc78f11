// CodeMirror, set up for patches. The site's build bundles it.

import { autocompletion, closeBrackets, closeBracketsKeymap, snippetCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, syntaxTree } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, drawSelection, keymap, lineNumbers } from "@codemirror/view";

/** @typedef {{ name: string, isMethod: boolean, parameters: string[], summary: string, example: string }} Wire */
/** @typedef {{ from: number, to: number, severity: "error" | "warning", message: string }} Mark */
/**
 * What made a change. A rewrite is typing that replaced most of the text.
 * @typedef {"typing" | "rewrite" | "undo" | "slider" | "replace"} Cause
 */

/** Only for colours: the program does the real parsing. */
const language = StreamLanguage.define({
  startState: () => ({ closer: "" }),
  token(stream, state) {
    if (!state.closer) {
      if (stream.match(/^\/\/.*/)) return "comment";
      if (stream.match(/^(\d[\d_]*\.?\d*(e-?\d+)?|[A-G][#bs]?\d\b)/)) return "number";
      if (stream.match(/^(let|use)\b/)) return "keyword";
      if (stream.match(/^\w+(?=\()/)) return "variableName.function";
      if (stream.match(/^\w+/)) return null;
      state.closer = stream.match("/*") ? "*/" : stream.next() === '"' ? '"' : "";
      if (!state.closer) return null;
    }
    const style = state.closer === '"' ? "string" : "comment";
    if (stream.skipTo(state.closer) && stream.match(state.closer)) state.closer = "";
    else stream.skipToEnd();
    return style;
  },
  languageData: { commentTokens: { line: "//" } },
});

/**
 * @param {Wire[]} wires
 * @returns {import("@codemirror/autocomplete").CompletionSource}
 */
function completions(wires) {
  const [functions, methods] = [false, true].map((isMethod) => wires
    .filter((wire) => wire.isMethod === isMethod)
    .map(({ name, parameters, summary, example }) => snippetCompletion(
      `${name}(${parameters.map((parameter) => `#{${parameter}}`).join(", ")})#{}`,
      { label: name, detail: `(${parameters.join(", ")})`, info: `${summary}: ${example}`, type: "function" },
    )));
  return (context) => {
    const word = context.matchBefore(/\w*/);
    const isProse = ["string", "comment"].includes(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    if (!word || isProse || /^\d/.test(word.text) || (!word.text && !context.explicit)) return null;
    const before = context.state.sliceDoc(Math.max(0, word.from - 4), word.from);
    if (before === "let ") return null;
    const names = new Set(Array.from(context.state.doc.toString().matchAll(/\blet\s+(\w+)/g), ([, name]) => name));
    const bound = Array.from(names, (label) => ({ label, type: "variable", boost: 1 }));
    return { from: word.from, options: before.endsWith(".") ? methods : [...bound, ...functions], validFor: /^\w*$/ };
  };
}

/** @param {import("@codemirror/view").ViewUpdate} update */
function causeOf({ transactions, changes, startState }) {
  const was = (/** @type {string} */ event) => transactions.some((transaction) => transaction.isUserEvent(event));
  if (was("undo") || was("redo")) return "undo";
  if (was("replace")) return "replace";
  if (was("input.type.slider")) return "slider";
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed > 8 && removed > startState.doc.length / 2 ? "rewrite" : "typing";
}

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {Wire[]} wires
 * @param {(cause: Cause) => void} onChange
 */
export function createEditor(parent, text, wires, onChange) {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(), lintGutter(), history(), drawSelection(), bracketMatching(), closeBrackets(), language, oneDark,
      EditorView.lineWrapping,
      autocompletion({ override: [completions(wires)] }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Patch" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(causeOf(update))),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    undo: () => undo(view),
    redo: () => redo(view),
    /** It is one step of the undo history, by itself. @param {string} insert */
    replace: (insert) => view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      userEvent: "replace",
      annotations: isolateHistory.of("full"),
    }),
    /** As typing, a run of these is undone together. @param {{ from: number, to: number, insert: string }} changes */
    slide: (changes) => view.dispatch({ changes, userEvent: "input.type.slider" }),
    /** @param {Mark[]} marks */
    mark: (marks) => view.dispatch(setDiagnostics(view.state, marks)),
  };
}
