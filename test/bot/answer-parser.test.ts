import { AnswerParser } from '../../src/bot/answer-parser';

const parseAnswer = (text) => new AnswerParser().parseChunk(text, true);

test.each(['up\n', 'UP\r\n', 'Up\r'])('%j is an answer', (text) => {
  expect(parseAnswer(text)).toBe('up');
});

test('an answer and its CRLF may arrive in separate chunks', () => {
  const parser = new AnswerParser();
  expect(parser.parseChunk('le', true)).toBeUndefined();
  expect(parser.parseChunk('ft\r', true)).toBe('left');
  expect(parser.parseChunk('\n', false)).toBeUndefined();
});

test.each(['', 'up ', '"up"', 'u'])('the line %j is rejected', (line) => {
  expect(() => parseAnswer(`${line}\n`)).toThrow(`answered "${line}"; expected up, down`);
});

test('a quoted answer is truncated and printable', () => {
  expect(() => parseAnswer(`\x1b[2J${'x'.repeat(500)}\n`)).toThrow(/"\\u001b\[2Jx{51}\.\.\."/);
});

test('a second line in the same chunk is rejected', () => {
  expect(() => parseAnswer('up\ndebug\n')).toThrow('wrote an extra line, "debug"');
});

test('an incomplete line is bounded', () => {
  expect(() => parseAnswer('x'.repeat(1025))).toThrow('over 1024 characters with no line end');
});

test('output is rejected while no answer is expected', () => {
  expect(() => new AnswerParser().parseChunk('up\n', false)).toThrow('wrote an extra line');
});
