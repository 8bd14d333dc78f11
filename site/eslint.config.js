import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["**/tests/*", "**/manual/*"], languageOptions: { globals: globals.node } },
];
