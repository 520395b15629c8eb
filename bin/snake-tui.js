#!/usr/bin/env node
// Compiling the bundle is most of start-up, so V8's code cache is stored beside it.
// This file uses only syntax that old Node versions parse, so that they reach the version check.
const fs = require('fs');
const { Script } = require('vm');

const MIN_NODE_VERSION = { major: 26, minor: 11 };
/** After this delay the first frame has been drawn, and little other code has been compiled. */
const CACHE_WRITE_DELAY_MS = 300;

const filename = `${__dirname}/../dist/main.js`;
const cachePath = `${filename}.${process.version}.cache`;

function exitWithError(message) {
  fs.writeSync(2, `snake-tui: ${message}\n`);
  process.exit(1);
}

function checkNodeVersion() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if ((major - MIN_NODE_VERSION.major || minor - MIN_NODE_VERSION.minor) >= 0) return;
  const required = `${MIN_NODE_VERSION.major}.${MIN_NODE_VERSION.minor}`;
  exitWithError(`Node.js ${required} or later is required; this is ${process.versions.node}`);
}

/** V8 does not validate a cache, so the file holds the source, then the code twice. */
function readCache() {
  const bytes = fs.readFileSync(cachePath);
  const [start, middle] = [source.length, (source.length + bytes.length) / 2];
  const code = bytes.subarray(middle);
  const isValid =
    source.equals(bytes.subarray(0, start)) && code.equals(bytes.subarray(start, middle));
  return isValid ? code : undefined;
}

/** Each mode starts with different code, so the cache is rewritten when it grows by 2%. */
function writeCache() {
  const code = script.createCachedData();
  if (cachedData && !script.cachedDataRejected && code.length < cachedData.length * 1.02) return;
  fs.writeFileSync(cachePath, Buffer.concat([source, code, code]));
}

/** A cache that cannot be read or written only makes start-up slower. */
function ignoreErrors(operation) {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

checkNodeVersion();
if (!fs.existsSync(filename)) exitWithError('dist/main.js is missing; run "npm run build"');
const source = fs.readFileSync(filename);
const cachedData = ignoreErrors(readCache);
const script = new Script(source.toString(), { filename, cachedData });
setTimeout(() => ignoreErrors(writeCache), CACHE_WRITE_DELAY_MS).unref();
script.runInThisContext()((name) => require(name.replace(/^\..*\//, '../dist/')));
