import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { build } from 'esbuild';

/**
 * Only terminal-kit's tables are used, never their handlers, so `extend` is the only function
 * needed from string-kit and tree-kit. Commander's executable subcommands are unused.
 */
const MODULE_STUBS = {
  'node:child_process': '',
  'string-kit': '',
  'tree-kit': "exports.extend = require('tree-kit/lib/extend.js');",
};

const stubPlugin = {
  name: 'module-stubs',
  setup(bundler) {
    bundler.onResolve({ filter: /^((string|tree)-kit|node:child_process)$/ }, ({ path }) => ({
      path,
      namespace: 'stub',
    }));
    bundler.onLoad({ filter: /./, namespace: 'stub' }, ({ path }) => ({
      contents: MODULE_STUBS[path],
      resolveDir: '.',
    }));
  },
};

/** For a default import, esbuild would copy every property of the module at start-up. */
const builtInImportPlugin = {
  name: 'built-in-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /commander.lib.command\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /^import (\w+) from ('node:\w+');/gm,
        'const $1 = require($2);',
      ),
    }));
  },
};

/** ssh2 checks `Session.name`, which esbuild changes. `keepNames` would slow every closure. */
const sessionNamePlugin = {
  name: 'session-name',
  setup(bundler) {
    bundler.onLoad({ filter: /ssh2.lib.server\.js$/ }, ({ path }) => ({
      contents: `${readFileSync(path)};Object.defineProperty(Session, 'name', { value: 'Session' });`,
    }));
  },
};

const commonOptions = {
  bundle: true,
  platform: 'node',
  target: 'node26.11',
  outdir: 'dist',
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [stubPlugin, builtInImportPlugin],
  metafile: true,
  write: false,
  logLevel: 'warning',
};

function readLicenseNotice(name) {
  const packageDirectory = `node_modules/${name}`;
  const file = readdirSync(packageDirectory).find((entry) => /^licen[cs]e/i.test(entry));
  return `=== ${name} ===\n\n${readFileSync(`${packageDirectory}/${file}`, 'utf8').trim()}\n`;
}

/** Replaces `path` atomically, because a starting process may be reading it. */
function replaceFile(path, contents) {
  const temporaryPath = `${path}.${process.pid}`;
  writeFileSync(temporaryPath, contents);
  renameSync(temporaryPath, path);
}

const bundles = await Promise.all([
  // The server is a separate bundle, so that a local game does not parse it.
  build({
    ...commonOptions,
    entryPoints: ['src/cli/main.ts'],
    external: ['./commands/serve', '../bot/bot'],
    supported: { 'dynamic-import': false },
    minifyIdentifiers: true,
    // bin/snake-tui.js calls this function. Wrapping the source there would copy it at each start.
    banner: { js: '(function (require) {' },
    footer: { js: '})' },
  }),
  build({
    ...commonOptions,
    entryPoints: ['src/cli/commands/serve.ts'],
    external: ['*.node', 'cpu-features'],
    plugins: [stubPlugin, sessionNamePlugin],
  }),
  // Only this bundle has the real node:child_process, and only `--bot` loads it.
  build({ ...commonOptions, entryPoints: ['src/bot/bot.ts'], plugins: [] }),
]);

mkdirSync('dist', { recursive: true });
for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles))
  replaceFile(path, contents);

const bundledPackages = bundles
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((path) => /^.*node_modules\/([^/]+)/.exec(path)?.[1] ?? []);
replaceFile(
  'dist/NOTICES.txt',
  [...new Set(bundledPackages)].sort().map(readLicenseNotice).join('\n'),
);
