import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'demo/**/*.ts'],
    ignores: ['**/*.d.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    // They run in node, and hand functions to a page.
    files: ['tests/**', 'bench/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, probe: 'readonly' } },
  },
);
