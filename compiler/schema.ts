import { Ajv, type ValidateFunction } from 'ajv';
import schema from './policy.schema.json' with { type: 'json' };

let validate: ValidateFunction | undefined;

/** Each way in which a value departs from `policy.schema.json`. A Policy has none. */
export function policyProblems(value: unknown): string[] {
  // The schema is checked by a test, so no run pays for compiling the meta-schema.
  validate ??= new Ajv({ allErrors: true, validateSchema: false, meta: false }).compile(schema);
  if (validate(value)) return [];
  return (validate.errors ?? []).map(({ instancePath, message, params }) => {
    const property = params.additionalProperty ? ` ("${params.additionalProperty}")` : '';
    return `policy${instancePath} ${message}${property}`;
  });
}
