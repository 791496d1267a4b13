/** The commands that the agent's own process answers, through host/ledger/local.ts. */
export const LOCAL_COMMANDS = new Set<string>(['evidence', 'history', 'flow_save', 'flow_run', 'flow_list']);
