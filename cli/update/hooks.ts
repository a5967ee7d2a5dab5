import type { Agent } from '../install/agents/agent.js';
import { AGENTS } from '../install/agents/catalogue.js';
import type { Journal } from '../install/journal.js';
import { listRegistrations, register } from '../install/settings/register.js';
import type { Site } from '../install/site.js';

/** The agents that the project has hooks for. Settings in the home folder serve other projects too, and stay. */
export function projectHooks(site: Site): Agent[] {
  const isRegistered = (agent: Agent): boolean =>
    listRegistrations(site, [agent]).some(({ registrations }) => registrations.length > 0);
  return AGENTS.filter((agent) => !agent.isUserLevel && isRegistered(agent));
}

/** A file that already has this version's form is not written. */
export function refreshHooks(agents: readonly Agent[], journal: Journal): void {
  for (const agent of agents) register(agent, journal);
}
