import { Clock } from '../common/clock';
import { getErrorMessage } from '../common/errors';
import { Direction } from '../game/direction';
import { isReversal } from '../game/move';
import { DirectionRequester, SnakeController } from '../play/controller';
import { AnswerParser, quoteText } from './answer-parser';
import { AnswerTimer } from './answer-timer';
import { BotProcess } from './bot-process';
import { OutputTail } from './output-tail';
import { StateFormatter } from './state-formatter';

/** Added to the timeout of the first answer, which includes the bot's start-up. */
const START_UP_TIMEOUT_MS = 5000;
const MAX_QUEUED_BYTES = 65_536;

export interface BotOptions {
  readonly command: string;
  /** Identifies the bot in error messages. */
  readonly label: string;
  readonly timeoutMs: number;
  /** `capture` keeps the last lines for `listStderrLines`. */
  readonly stderr: 'inherit' | 'capture';
  readonly clock: Clock;
}

/** One state that was sent to the bot. */
interface Request {
  readonly gameNumber: number;
  readonly step: number;
  readonly timeoutMs: number;
  answer?: Direction;
}

/** The exchange with one bot, for a whole run. The first request starts its process. */
export class Bot {
  private readonly parser = new AnswerParser();
  private readonly stderrTail = new OutputTail();
  private readonly timer: AnswerTimer;
  private process?: BotProcess;
  private gameCount = 0;
  private request?: Request;
  private requester?: DirectionRequester;
  /** Why the process ended. This is an error only when an answer is needed. */
  private endCause?: string;
  private error?: Error;
  private isStopped = false;

  constructor(private readonly options: BotOptions) {
    this.timer = new AnswerTimer(
      options.clock,
      () => this.requester?.isPaused() ?? false,
      () => this.fail(this.describeTimeout()),
    );
  }

  /** Returns the controller for the run's next game. `name` is the snake's name on screen. */
  createController(name: string): SnakeController {
    const gameNumber = ++this.gameCount;
    const formatter = new StateFormatter(gameNumber);
    const findAnswer = (step: number): Direction | undefined =>
      this.request?.gameNumber === gameNumber && this.request.step === step
        ? this.request.answer
        : undefined;
    return {
      name,
      requestDirection: (game, snake, requester) => {
        if (this.error) throw this.error;
        if (findAnswer(game.steps)) return true;
        this.requester = requester;
        // The pending request may be from an abandoned game. Its answer is awaited and discarded.
        if (!this.isAnswerPending)
          this.sendState(gameNumber, game.steps, formatter.formatLine(game, snake));
        return false;
      },
      getDirection({ steps, board }, snake) {
        const answer = findAnswer(steps);
        return answer && !isReversal(board, snake, answer) ? answer : snake.heading;
      },
    };
  }

  /** Ends the run: the bot gets the end of its input, and a limited time to exit. */
  async stop(): Promise<void> {
    this.isStopped = true;
    this.timer.stop();
    await this.process?.stop();
  }

  /** Kills the bot and its descendants synchronously. */
  kill(): void {
    this.process?.kill();
  }

  /** Stops the bot and its descendants until the result is disposed. */
  suspend(): Disposable {
    this.process?.signalGroup('SIGSTOP');
    return { [Symbol.dispose]: () => this.process?.signalGroup('SIGCONT') };
  }

  listStderrLines(): string[] {
    return this.stderrTail.listLines();
  }

  private get isAnswerPending(): boolean {
    return this.request !== undefined && this.request.answer === undefined;
  }

  private sendState(gameNumber: number, step: number, line: Buffer): void {
    const timeoutMs = this.options.timeoutMs + (this.process ? 0 : START_UP_TIMEOUT_MS);
    this.request = { gameNumber, step, timeoutMs };
    if (this.endCause) throw this.recordError(this.endCause);
    this.process ??= this.startProcess();
    if (this.process.queuedByteCount > MAX_QUEUED_BYTES)
      throw this.recordError('does not read its input; it must read one state before each answer');
    this.process.writeLine(line);
    this.timer.start(timeoutMs);
  }

  private startProcess(): BotProcess {
    const { command, clock, stderr } = this.options;
    return new BotProcess(command, clock, {
      onStdout: (chunk) => this.handleOutput(chunk),
      onStderr: stderr === 'capture' ? (chunk) => this.stderrTail.append(chunk) : undefined,
      onEnd: (cause) => {
        this.endCause = cause;
        if (this.isAnswerPending) this.fail(cause);
      },
    });
  }

  private handleOutput(chunk: string): void {
    if (this.isStopped || !this.request) return;
    let answer: Direction | undefined;
    try {
      answer = this.parser.parseChunk(chunk, this.isAnswerPending);
    } catch (error) {
      return this.fail(getErrorMessage(error));
    }
    if (!answer) return;
    this.request.answer = answer;
    this.timer.stop();
    this.requester?.onReady();
  }

  private describeTimeout(): string {
    const { incompleteLine } = this.parser;
    const advice = incompleteLine
      ? `it wrote ${quoteText(incompleteLine)} with no line end`
      : 'flush its output after each answer, or raise --bot-timeout';
    return `did not answer within ${this.request?.timeoutMs} ms; ${advice}`;
  }

  /** Resumes the game loop, whose next `requestDirection` throws the error. */
  private fail(cause: string): void {
    if (this.isStopped) return;
    this.recordError(cause);
    this.requester?.onReady();
  }

  private recordError(cause: string): Error {
    const { options, request } = this;
    this.isStopped = true;
    this.timer.stop();
    this.kill();
    const position = `game ${request?.gameNumber}, step ${request?.step}`;
    return (this.error = new Error(`${options.label} "${options.command}", ${position}: ${cause}`));
  }
}
