// Sends this process SIGKILL just before its Nth SQL write or file operation, where N is KILL_INDEX.
// Counting operations makes the moment independent of the machine's speed.
const fs = require('node:fs');
const { Database } = require('node:sqlite');

let operationCount = 0;

function countCalls(object, ...methodNames) {
  for (const name of methodNames) {
    const original = object[name];
    object[name] = function (...args) {
      if (++operationCount === Number(process.env.KILL_INDEX)) process.kill(process.pid, 'SIGKILL');
      return original.apply(this, args);
    };
  }
}

countCalls(Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1')), 'run');
countCalls(Database.prototype, 'exec', 'close');
countCalls(fs, 'renameSync', 'rmSync', 'rmdirSync', 'appendFileSync');
countCalls(fs.promises, 'writeFile', 'rename', 'rm', 'open');
process.on('exit', () => fs.writeSync(2, `operations: ${operationCount}\n`));
