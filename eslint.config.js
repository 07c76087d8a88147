import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SECURE_CONTEXT_ONLY = ["randomUUID", "subtle", "clipboard"];
// The compatibility plugin knows no types, so it cannot see members of nodes. `tsc` checks the language's own.
const TOO_NEW = ["showPopover", "hidePopover", "togglePopover", "inert", "checkVisibility", "requestSubmit"];

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  {
    languageOptions: {
      ecmaVersion: 2022,
      globals: { ...globals.browser, django: "readonly", SwaggerUIBundle: "readonly" },
    },
    settings: { lintAllEsApis: true },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
        ...SECURE_CONTEXT_ONLY.map((property) => ({ property, message: "Plain HTTP lacks it." })),
        ...TOO_NEW.map((property) => ({ property, message: "Safari 15 or Chromium 90 lacks it." })),
      ],
    },
  },
];
