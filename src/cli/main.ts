import { createProgram } from './program';
import { formatError, getExitStatus, flushStream } from './output';

async function main(): Promise<void> {
  // A closed reader, such as `head` or a closed terminal, is not an error.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    await createProgram().parseAsync();
  } catch (error) {
    process.stderr.write(formatError(error));
    process.exitCode = getExitStatus(error);
  }
  await Promise.all([flushStream(process.stdout), flushStream(process.stderr)]);
  process.exit();
}

void main();
