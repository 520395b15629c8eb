import 'node:sqlite';

// @types/node knows these classes only by their deprecated names.
declare module 'node:sqlite' {
  class Database extends DatabaseSync {}
  type Statement = StatementSync;
}
