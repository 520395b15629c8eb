import fc from 'fast-check';
import { removeTempDirectories } from './directories';
import { stopPrograms } from './program';
import { closeTestStores } from './store';

afterEach(stopPrograms);
afterAll(() => closeTestStores().then(removeTempDirectories));

fc.configureGlobal({ seed: 1981 });
