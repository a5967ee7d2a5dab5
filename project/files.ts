export * from '../ledger/files.js';
