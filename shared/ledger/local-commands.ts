/** The commands that the agent's own process may answer, through host/ledger/local.ts. */
export const LOCAL_COMMANDS = new Set<string>();
