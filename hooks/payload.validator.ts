import { Ajv } from 'ajv';
import type { Fields } from './event.js';
import schema from './payload.schema.json' with { type: 'json' };

export default new Ajv().compile<Fields>(schema);
