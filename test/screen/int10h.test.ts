import { Screen } from '../../src/screen/screen';
import recorded from '../fixtures/int10h.json';

const getHighByte = (word) => word >> 8;
const getLowByte = (word) => word & 0xff;

/** Dispatches on AH to a `screen` method, and returns the output registers. */
function callInt10h(screen, { ax, bx, cx, dx }) {
  const window = {
    top: getHighByte(cx),
    left: getLowByte(cx),
    bottom: getHighByte(dx),
    right: getLowByte(dx),
  };
  const services = {
    0x00: () => screen.setMode(),
    0x01: () => screen.setCursorShape(cx),
    0x02: () => screen.setCursor(getHighByte(dx), getLowByte(dx)),
    0x03: () => {
      const { row, column, shape } = screen.getCursor();
      return { cx: shape, dx: (row << 8) | column };
    },
    0x06: () => screen.scrollUp(getLowByte(ax), getHighByte(bx), window),
    0x07: () => screen.scrollDown(getLowByte(ax), getHighByte(bx), window),
    0x08: () => ({ ax: screen.readChar() }),
    0x09: () => screen.writeChar(getLowByte(ax), getLowByte(bx), cx),
    0x0a: () => screen.writeCharOnly(getLowByte(ax), cx),
    0x0e: () => screen.teletype(getLowByte(ax)),
    0x0f: () => {
      const { mode, columns, page } = screen.getMode();
      return { ax: (columns << 8) | mode, bh: page };
    },
  };
  return services[getHighByte(ax)]() ?? {};
}

test.each(recorded.cases)('matches a real BIOS: $name', ({ calls, cursor, cells }) => {
  const screen = new Screen();
  for (const call of calls) expect(callInt10h(screen, call)).toEqual(call.out);
  const { row, column } = screen.getCursor();
  expect([row, column]).toEqual(cursor);
  expect([...screen.memory]).toEqual(cells.flatMap(([count, word]) => Array(count).fill(word)));
});

test.each([
  [25, 0],
  [0, 80],
  [-1, 5],
  [5, -1],
])('a write at row %i, column %i is ignored', (row, column) => {
  const screen = new Screen();
  screen.setCursor(row, column);
  screen.writeChar(65, 1, 200);
  screen.writeCharOnly(65, 200);
  expect(screen.memory).toEqual(new Screen().memory);
});
