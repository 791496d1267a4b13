// The names that are made up for agents that give none. Each session gets its own, since a name owns tabs and claims.

const suffix = () => crypto.randomUUID().slice(0, 8);

/** `claude-code#1a2b3c4d` for a session of a known MCP client, and `agent-1a2b3c4d` for any other. */
export const freshAgentName = (client?: string) => (client ? `${client}#${suffix()}` : `agent-${suffix()}`);

/** The name under which the user's consent is remembered: the client's, for all of its sessions. */
export const lastingName = (agent: string) => agent.replace(/(?<=.)#[\da-f]{8}$/, '');

/** Whether the name was made up for one session, and so will not come back once that has ended. */
export const isSessionName = (agent: string) => /(^agent-|.#)[\da-f]{8}$/.test(agent);
