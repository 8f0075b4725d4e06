import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const names = (text) => Object.fromEntries(text.split(" ").map((name) => [name, "readonly"]));
const hooks =
  "on(Game|Round)(Start|End)|onTurnStart|priv_init|initial_turn|turn|destroy|findWord|act|start|next";
const bots = [
  "bots/**",
  "games/**",
  "tests/games/**",
  "guest-sdk/js/**",
  "tests/bots/**",
  "benches/arena/caller.js",
  "benches/{kernels,twins}/**",
];

export default [
  { ignores: ["**/target/", ".venv/", "test-results/", "host/arena/web/dist/", "tests/formats/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { ignores: bots, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    rules: {
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", varsIgnorePattern: `^_|^(${hooks})$` },
      ],
    },
  },
  {
    files: bots,
    languageOptions: {
      globals: names(
        "print console fuelLeft param performance require readFile readFileBytes sutda score " +
          "maxSteps maxPlayableNumber stepBonus opponents",
      ),
    },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["guest-sdk/js/{node,starters}/**"],
    languageOptions: { globals: globals.node },
  },
  {
    // These show how the host translates what a linter would have rewritten.
    files: ["tests/bots/translated/**"],
    rules: {
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-namespace": "off",
      "no-var": "off",
    },
  },
];
