// CodeMirror, for Run my code.
import { basicSetup, EditorView } from "../later/codemirror/basics.js";
import { indentWithTab } from "../later/codemirror/commands.js";
import * as language from "../later/codemirror/language.js";
import { python } from "../later/codemirror/python.js";
import * as views from "../later/codemirror/view.js";

// PyScript's build shortens the names of these two, and exports the whole package under one of them.
const packageIn = (module, name) => Object.values(module).find((it) => it[name]);
const { defaultHighlightStyle, HighlightStyle, indentUnit, syntaxHighlighting } = packageIn(language, "indentUnit");
const { Decoration, keymap } = packageIn(views, "keymap");

const inBothThemes = (colour) => `var(--light, ${colour}) var(--dark, color-mix(in srgb, ${colour} 35%, white))`;
const HIGHLIGHTS = HighlightStyle.define(
  defaultHighlightStyle.specs.map((it) => (it.color ? { ...it, color: inBothThemes(it.color) } : it)),
);
const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit" },
  ".cm-gutters": { background: "var(--page)", color: "var(--muted)", border: "0" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "transparent" },
  ".cm-cursor": { borderColor: "var(--text)" },
  ".cm-selectionBackground": { background: "color-mix(in srgb, var(--focus) 25%, transparent) !important" },
  ".cm-tooltip, .cm-panels": { background: "var(--card)", color: "var(--text)" },
});

// The rest of a wrapped line stands further in than its start, as indentation is what Python means.
const HANGING = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  return Decoration.set(lines.map(({ from, text }) => {
    const depth = text.search(/[^ ]|$/) + 2;
    const style = `padding-left: calc(${depth}ch + 6px); text-indent: -${depth}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  }));
});

export function startEditor(host, label, changed, run) {
  // In a shadow root its styles are constructed, and so pass the Content-Security-Policy.
  const root = host.attachShadow({ mode: "open", delegatesFocus: true });
  const extensions = [
    // Mod is Cmd on a Mac, and Ctrl elsewhere.
    keymap.of([{ key: "Mod-Enter", run: () => (run(), true) }, indentWithTab]),
    syntaxHighlighting(HIGHLIGHTS),
    basicSetup,
    python(),
    EditorView.lineWrapping,
    HANGING,
    indentUnit.of("    "),
    THEME,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: 0 }),
    EditorView.updateListener.of((it) => it.docChanged && changed(it.state.doc.toString())),
  ];
  const view = new EditorView({ extensions, parent: root, root });
  const State = view.state.constructor;

  return {
    // A new state, so that Undo does not lead into another script.
    show: (doc) => view.setState(State.create({ doc, extensions })),
    point(number) {
      if (number < 1 || number > view.state.doc.lines) return;
      const { from, to } = view.state.doc.line(number);
      view.dispatch({ selection: { anchor: from, head: view.hasFocus ? from : to }, scrollIntoView: true });
    },
  };
}
