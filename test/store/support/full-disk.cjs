require('node:child_process').execFileSync('prlimit', [`--pid=${process.pid}`, '--fsize=0:']);
