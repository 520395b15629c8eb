import { FOOD_COLORS, GREEN_SNAKE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { Screen } from '../../screen/screen';
import { getCenteredColumn, drawText } from '../../screen/text';

const LETTERS = [
  '▄████████  ███▄   ██  ▄███████▄  ██    ▄██  ▄████████',
  '██         ██▀█▄  ██  ██     ██  ██  ▄██▀   ██       ',
  '▀███████▄  ██ ▀█▄ ██  █████████  ██████     ███████  ',
  '       ██  ██  ▀█▄██  ██     ██  ██  ▀██▄   ██       ',
  '████████▀  ██   ▀███  ██     ██  ██    ▀██  ▀████████',
];
const SHADES = [Color.Yellow, Color.LightGreen, Color.LightGreen, Color.Green, Color.Green];
const SNAKE = [
  '═════╗   ╔═══════╗   ╔═══════╗   ╔════════════►',
  '     ╚═══╝       ╚═══╝       ╚═══╝',
];

export function drawLogo(screen: Screen, top: number): void {
  const left = getCenteredColumn(LETTERS[0].length);
  const below = top + LETTERS.length;
  LETTERS.forEach((row, index) => drawText(screen, top + index, left, row, SHADES[index]));
  SNAKE.forEach((row, index) => drawText(screen, below + index, left, row, GREEN_SNAKE.color));
  drawText(screen, below, left + SNAKE[0].length + 2, '♦  ♦', FOOD_COLORS.gem);
}
