import { sanitizeName, MAX_NAME_LENGTH } from '../../common/printable';
import { UsageError } from '../../common/errors';
import { areSteeringKeys } from '../../play/key-bindings';
import { STYLE, WALL_COLOR } from '../../render/theme';
import { createAttribute, Color } from '../../screen/attribute';
import { Screen, Rectangle } from '../../screen/screen';
import { drawBox, fitText, drawText, wrapLines } from '../../screen/text';
import { Settings } from '../../store/profiles';
import { drawPage, getFooterRow } from '../../ui/widgets/page';
import { wrapIndex, readChoice, readLine } from '../input';
import { KeyLabels } from '../../ui/widgets/styled-text';
import { resolveGameSetup } from '../../session/game-setup';
import { Session } from '../../session/session';
import { isOptionApplicable, formatFlags, createRequest } from '../../session/settings';
import { SetupField, createSetupFields } from './setup-fields';

const FIELDS_BOX: Rectangle = { top: 1, left: 2, bottom: 15, right: 50 };
const HELP_BOX: Rectangle = { top: 1, left: 51, bottom: 15, right: 77 };
const LABEL_COLUMN = 4;
const VALUE_COLUMN = 13;
const BORDER_STYLE = createAttribute(Color.LightGrey, WALL_COLOR);

const CHOICE_FIELD_KEYS = { '↑↓': 'select', '←→': 'change', Esc: 'save and exit' };
const TEXT_FIELD_KEYS = { '↑↓': 'select', Enter: 'edit', Esc: 'save and exit' };
const EDITING_KEYS = { Enter: 'confirm', Esc: 'cancel' };
const DIRECTION_NAMES = ['up', 'left', 'down', 'right'];
const VALUE_STEPS: Readonly<Record<string, number>> = {
  left: -1,
  slower: -1,
  right: 1,
  faster: 1,
  confirm: 1,
};

/** Shows the Setup page. Saves the settings on every exit path, including an exception. */
export async function showSetupPage(session: Session): Promise<void> {
  const { screen } = session.terminal;
  const { levels } = session.store;
  const fields = createSetupFields(session);
  let { settings } = session.player.profile.getData();
  try {
    for (let selectedIndex = 0, errorMessage: string | undefined; ;) {
      const field = fields[selectedIndex];
      drawSetup(
        session,
        fields,
        selectedIndex,
        settings,
        field.stepValue ? CHOICE_FIELD_KEYS : TEXT_FIELD_KEYS,
        errorMessage,
      );
      const choice = await readChoice(session);
      errorMessage = undefined;
      if (choice === 'leave') return;
      if (choice === 'up' || choice === 'down') {
        selectedIndex = wrapIndex(selectedIndex, choice === 'up' ? -1 : 1, fields.length);
      } else if (choice === 'confirm' && field.textSetting) {
        const draw = (text: string): void => {
          drawSetup(session, fields, selectedIndex, settings, EDITING_KEYS);
          drawValue(screen, selectedIndex, text, STYLE.selected);
        };
        const change = await (field.textSetting === 'name'
          ? readName(session, settings, draw)
          : readSteeringKeys(session, draw));
        if (typeof change === 'string') errorMessage = change;
        else settings = { ...settings, ...change };
        saveSettings(session, settings);
      } else if (
        field.stepValue &&
        VALUE_STEPS[choice] &&
        (!field.option || isOptionApplicable(field.option, settings, levels))
      ) {
        settings = { ...settings, ...field.stepValue(settings, VALUE_STEPS[choice]) };
      }
    }
  } finally {
    saveSettings(session, settings);
  }
}

/** Stores `settings`. A name change also renames the local player's scores and saved games. */
function saveSettings({ player, store, exitMessages }: Session, settings: Settings): void {
  if (settings === player.profile.getData().settings) return;
  const oldName = player.getIdentity().name;
  void exitMessages.trackWrite(player.profile.updateData({ settings }));
  const newName = player.getIdentity().name;
  if (newName !== oldName) void exitMessages.trackWrite(store.renameLocalPlayer(oldName, newName));
}

async function readName(
  session: Session,
  { name = '' }: Settings,
  draw: (text: string) => void,
): Promise<Partial<Settings>> {
  const typed = await readLine(session, name, (text) => draw(`${text}_`), {
    maxLength: MAX_NAME_LENGTH,
  });
  return typed === undefined ? {} : { name: sanitizeName(typed) };
}

/** Reads four keys into `session.customKeys`. Resolves to an error message if they are invalid. */
async function readSteeringKeys(
  session: Session,
  draw: (text: string) => void,
): Promise<Partial<Settings> | string> {
  const drawPrompt = (text: string): void =>
    draw(`press your key for ${DIRECTION_NAMES[[...text].length]}`);
  const typed = await readLine(session, '', drawPrompt, {
    maxLength: DIRECTION_NAMES.length,
    endsWhenFull: true,
  });
  if (typed === undefined) return {};
  if (typed && !areSteeringKeys(typed))
    return 'The keys must be four different characters, and no space.';
  session.customKeys = typed || undefined;
  return { keys: session.customKeys };
}

function drawSetup(
  session: Session,
  fields: SetupField[],
  selectedIndex: number,
  settings: Settings,
  keys: KeyLabels,
  errorMessage?: string,
): void {
  const { screen } = session.terminal;
  const { levels } = session.store;
  const commandBox = {
    ...FIELDS_BOX,
    top: FIELDS_BOX.bottom + 1,
    bottom: getFooterRow(session.terminal) - 1,
    right: HELP_BOX.right,
  };
  const [heading, text] = errorMessage
    ? ['Not changed', errorMessage]
    : describeCommand(session, settings);
  drawPage(session.terminal, 'SNAKE SETUP UTILITY', keys);
  drawPanel(screen, FIELDS_BOX, 'Game', '');
  drawPanel(screen, HELP_BOX, 'Item help', fields[selectedIndex].help);
  drawPanel(screen, commandBox, heading, text);
  fields.forEach((field, index) => {
    const isSelected = index === selectedIndex;
    const isUsed = !field.option || isOptionApplicable(field.option, settings, levels);
    drawText(
      screen,
      getFieldRow(index),
      LABEL_COLUMN,
      `${isSelected ? '►' : ' '} ${field.label}`,
      STYLE.value,
    );
    const style = isSelected ? STYLE.selected : isUsed ? STYLE.prompt : BORDER_STYLE;
    drawValue(screen, index, isUsed ? field.formatValue(settings) : 'not used here', style);
  });
  screen.setCursor(getFieldRow(selectedIndex), LABEL_COLUMN);
}

/** Returns the screen row of field `index`, with a blank row after Mode (0) and after Level (5). */
function getFieldRow(index: number): number {
  return FIELDS_BOX.top + 2 + index + Number(index > 0) + Number(index > 5);
}

function drawValue(screen: Screen, index: number, value: string, style: number): void {
  const width = FIELDS_BOX.right - VALUE_COLUMN - 1;
  const row = getFieldRow(index);
  drawText(screen, row, VALUE_COLUMN, ' '.repeat(width), BORDER_STYLE);
  drawText(screen, row, VALUE_COLUMN, `[${fitText(value, width - 2)}]`, style);
}

function drawPanel(screen: Screen, box: Rectangle, heading: string, text: string): void {
  drawBox(screen, box, BORDER_STYLE);
  drawText(screen, box.top, box.left + 2, ` ${heading} `, STYLE.label);
  const lines = wrapLines(fitText(text, 200), box.right - box.left - 3);
  lines.forEach((line, index) =>
    drawText(screen, box.top + 2 + index, box.left + 2, line, STYLE.value),
  );
}

function describeCommand(session: Session, settings: Settings): [heading: string, text: string] {
  try {
    const request = createRequest(settings, session.store.levels);
    resolveGameSetup(request, session);
    const command = session.lobby ? 'ssh -t HOST --' : 'snake-tui';
    return ['The same game from the command line', `${command} ${formatFlags(request)}`];
  } catch (error) {
    if (error instanceof UsageError) return ['This cannot be played', error.message];
    throw error;
  }
}
