import { Ajv } from 'ajv';
import type { Policy } from './policy.js';
import schema from './policy.schema.json' with { type: 'json' };

export default new Ajv().compile<Policy>(schema);
