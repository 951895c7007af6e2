import js from "@eslint/js";
import globals from "globals";

// Pasted text must stay text, so nothing on the page may parse a string as markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  { ignores: ["target/", "fuzz/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  {
    files: ["web/page/**", "web/site/page/**", "web/site/service.js"],
    languageOptions: { globals: globals.browser },
    rules: { "no-restricted-properties": ["error", ...markup] },
  },
  {
    files: ["web/site/{build,library,output}.js", "scripts/*.js"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["web/browser-tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
