/** Why a server did not start, or could not go on. Programs that launch servers read it as JSON. */
export class Refusal extends Error {
  constructor(
    readonly code: 'configuration_invalid' | 'invalid_request' | 'resource_constraint',
    message: string,
    readonly remedy: string,
    readonly details: object,
  ) {
    super(message);
  }
}

export interface Issue {
  path: string[];
  reason: 'missing_argument' | 'invalid_value';
  expected?: string;
}

export function invalidRequest(issue: Issue, message: string, remedy: string): Refusal {
  return new Refusal('invalid_request', message, remedy, { operation: 'serve', issues: [issue] });
}

export function invalidSettings(settings: string[], message: string, remedy: string): Refusal {
  return new Refusal('configuration_invalid', message, remedy, { settings: settings.map((setting) => ({ setting })) });
}
