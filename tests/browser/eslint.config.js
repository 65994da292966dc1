// Run from the repository's root, so that it covers every script there.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

/** A folder of the viewer that has no DOM, and imports from none of those above it. */
const layer = (folder, ...above) => ({
    files: [`assets/viewer/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns: above.map((name) => `**/${name}/*`) }] },
    languageOptions: { globals: { URLSearchParams: "readonly" } },
});

export default defineConfig([
    globalIgnores(["build/"]),
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "max-depth": ["error", 4],
            "max-len": ["error", 120],
            "max-lines": ["error", 400],
            "no-shadow": "error",
            "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    // The viewer runs in its readers' browsers, which may be years old.
    { files: ["assets/**"], languageOptions: { ecmaVersion: 2022 } },
    layer("data", "scene", "ui"),
    layer("scene", "ui"),
    { files: ["assets/viewer/ui/**"], languageOptions: { globals: globals.browser } },
    { files: ["tests/**"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
]);
