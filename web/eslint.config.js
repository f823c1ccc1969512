import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const banned = (selector, message) => ({ selector, message });

export default defineConfig(
  { ignores: ["dist", "test-results", "src/api/types"] },
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { eqeqeq: ["error", "smart"] },
  },
  {
    files: ["src/**"],
    ignores: ["src/api/transport.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        banned("JSXAttribute[name.name='dangerouslySetInnerHTML']", "Users' text must stay text."),
        banned("MemberExpression[property.name='innerHTML']", "Users' text must stay text."),
        banned("CallExpression[callee.name='fetch']", "Reach the lab through src/api."),
      ],
    },
  },
);
