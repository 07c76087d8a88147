import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SECURE_CONTEXT_ONLY = ["randomUUID", "subtle", "clipboard"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, django: "readonly", SwaggerUIBundle: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
        ...SECURE_CONTEXT_ONLY.map((property) => ({ property, message: "Plain HTTP lacks it." })),
      ],
    },
  },
];
