import { CAMPAIGN_DRAWINGS } from './campaign-drawings';
import { Level } from './level';
import { parseDrawing } from './level-parser';

export const LEVEL_NAMES: readonly string[] = Object.keys(CAMPAIGN_DRAWINGS);

const levelCache = new Map<string, Level>();

function loadLevel(name: string): Level {
  const level = levelCache.get(name) ?? parseDrawing(CAMPAIGN_DRAWINGS[name], name).level;
  levelCache.set(name, level);
  return level;
}

export function getCampaignLevels(): Level[] {
  return LEVEL_NAMES.map(loadLevel);
}

/** Returns the campaign level called `name`, compared case-insensitively. */
export function findBuiltInLevel(name: string): Level | undefined {
  const matchedName = LEVEL_NAMES.find(
    (candidate) => candidate.toLowerCase() === name.toLowerCase(),
  );
  return matchedName ? loadLevel(matchedName) : undefined;
}
