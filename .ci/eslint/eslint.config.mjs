import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      'no-var': 'error',
      'prefer-const': 'error',
      // Text from the wire must stay text.
      'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))],
    },
  },
  { files: ['**/monitor/*.js'], languageOptions: { globals: { uPlot: 'readonly' } } },
  // A report is one file, so its scripts are not modules.
  { files: ['**/report/*.js'], languageOptions: { sourceType: 'script' } },
];
