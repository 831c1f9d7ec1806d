import js from "@eslint/js";
import typescript from "typescript-eslint";

const message = "Titles, file names and a game's text must stay text: use make() from dom.";
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message,
}));

export default [
  { ignores: ["crates/web/page/player", "**/out"] },
  js.configs.recommended,
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  // The test runner waits for each test.
  { files: ["**/*.test.ts"], rules: { "@typescript-eslint/no-floating-promises": "off" } },
  // The type checker knows which names exist.
  { files: ["**/*.js"], rules: { "no-undef": "off" } },
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup],
    },
  },
];
