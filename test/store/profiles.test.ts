import { createTempDirectory } from '../support/directories';
import { openTestStore } from '../support/store';

test('settings are the latest saved, and the campaign level never decreases', async () => {
  const directory = createTempDirectory();
  const profile = openTestStore(directory).profiles.load('one');
  const staleProfile = openTestStore(directory).profiles.load('one');
  const settings = { ...profile.getData().settings, speed: 33, name: 'José' };
  await profile.updateData({ campaignLevel: 5 });
  await profile.updateData({ settings });
  await staleProfile.updateData({ campaignLevel: 2 });
  const { profiles } = openTestStore(directory);
  expect(profiles.load('one').getData()).toEqual({ settings, campaignLevel: 5 });
  expect(profiles.load('two').getData().campaignLevel).toBe(1);
});

test.each(['zqsd', 'цфыв', '𐐶𐐰𐑅𐐼'])('the keys %s and a skill are stored', async (keys) => {
  const { profiles } = openTestStore();
  const profile = profiles.load('local');
  await profile.updateData({ settings: { ...profile.getData().settings, keys, skill: 'hard' } });
  expect(profiles.load('local').getData().settings).toMatchObject({ keys, skill: 'hard' });
});
