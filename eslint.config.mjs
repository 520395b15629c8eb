import js from '@eslint/js';
import ts from 'typescript-eslint';

const CORE = ['common', 'game', 'screen', 'keyboard'];
const UI = [...CORE, 'render', 'play', 'store'];
const APPLICATION = [...UI, 'autopilot', 'ui', 'multiplayer'];

/** Each directory of src, with the directories that it may import. `cli` may import them all. */
const LAYERS = {
  common: [],
  screen: [],
  keyboard: [],
  game: ['common'],
  autopilot: ['common', 'game'],
  store: ['common', 'game'],
  terminal: ['common', 'screen', 'keyboard'],
  render: ['common', 'game', 'screen'],
  play: [...CORE, 'render'],
  bot: ['common', 'game', 'play'],
  ui: UI,
  multiplayer: [...UI, 'autopilot', 'ui'],
  session: APPLICATION,
  scenes: [...APPLICATION, 'session'],
  server: [...APPLICATION, 'session', 'terminal'],
};
const LAYERS_WITH_PACKAGES = ['common', 'terminal', 'store', 'bot', 'server'];
const DETERMINISTIC_LAYERS = ['game', 'autopilot'];

const layerRules = Object.entries(LAYERS).map(([layer, allowed]) => {
  const forbidden = [...Object.keys(LAYERS), 'cli'].filter(
    (other) => other !== layer && !allowed.includes(other),
  );
  const message = `${layer} may import only: ${[layer, ...allowed].join(', ')}.`;
  const patterns = [{ regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message }];
  if (!LAYERS_WITH_PACKAGES.includes(layer)) patterns.push({ regex: '^[^.]', message });
  const timeGlobals = DETERMINISTIC_LAYERS.includes(layer)
    ? ['Date', 'performance', 'setTimeout']
    : [];
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', 'process', 'console', ...timeGlobals],
    },
  };
});

export default ts.config(
  { ignores: ['dist'] },
  js.configs.recommended,
  ts.configs.recommended,
  // Terminal escape sequences contain control characters.
  { rules: { 'no-control-regex': 'off' } },
  // A `using` declaration needs a name, even if only its disposal matters.
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreUsingDeclarations: true }] } },
  {
    files: ['**/*.js', '**/*.cjs'],
    languageOptions: {
      sourceType: 'commonjs',
      globals: {
        process: false,
        Buffer: false,
        __dirname: false,
        performance: false,
        setTimeout: false,
        setImmediate: false,
      },
    },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['src/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  ...layerRules,
  {
    files: DETERMINISTIC_LAYERS.map((layer) => `src/${layer}/**`),
    rules: { 'no-restricted-properties': ['error', { object: 'Math', property: 'random' }] },
  },
);
