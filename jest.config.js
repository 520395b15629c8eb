module.exports = {
  preset: 'ts-jest',
  roots: ['<rootDir>/test'],
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.ts'],
  // Only a hung test should meet this limit, however slow the machine.
  testTimeout: 120_000,
};
