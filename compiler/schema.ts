import isPolicy from './policy.validator.js';

/** How a value departs from `policy.schema.json`. A Policy does not. */
export function policyProblems(value: unknown): string[] {
  if (isPolicy(value)) return [];
  return (isPolicy.errors ?? []).map(({ instancePath, message, params }) => {
    const property = params.additionalProperty ? ` ("${params.additionalProperty}")` : '';
    return `policy${instancePath} ${message}${property}`;
  });
}
